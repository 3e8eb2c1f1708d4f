// Breadth first until the first arrival. Reads a file beside the script; part 1 only, in colour.
const crypto = require("crypto");
const fs = require("fs");

const passcode = fs.readFileSync(`${__dirname}/input.txt`, "utf8").trim();
const moves = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

function shortestPath() {
    const queue = [{ x: 0, y: 0, path: "" }];
    while (queue.length > 0) {
        const { x, y, path } = queue.shift();
        if (x === 3 && y === 3) return path;
        const hash = crypto.createHash("md5").update(passcode + path).digest("hex");
        for (const [i, letter] of [..."UDLR"].entries()) {
            const nx = x + moves[letter][0];
            const ny = y + moves[letter][1];
            if (nx < 0 || nx > 3 || ny < 0 || ny > 3) continue;
            if (/[b-f]/.test(hash[i])) queue.push({ x: nx, y: ny, path: path + letter });
        }
    }
    return "none";
}

console.log(`\x1b[1mPart One:\x1b[0m \x1b[32m${shortestPath()}\x1b[0m`);
