// One flood over the map as a flat string. Reads /dev/stdin; prints bare answers.
const rows = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const size = rows.length;
const cells = rows.join("");

const start = cells.indexOf("S");
const times = new Int32Array(cells.length).fill(-1);
times[start] = 0;
const queue = [start];
for (const at of queue) {
    for (const next of [at - 1, at + 1, at - size, at + size]) {
        if (cells[next] !== "#" && times[next] < 0) {
            times[next] = times[at] + 1;
            queue.push(next);
        }
    }
}

function countCheats(reach) {
    const cheats = new Set();
    for (const from of queue) {
        const x = from % size;
        const y = Math.floor(from / size);
        for (let ny = y - reach; ny <= y + reach; ny++) {
            for (let nx = x - reach; nx <= x + reach; nx++) {
                if (nx < 0 || nx >= size || ny < 0 || ny >= size) continue;
                const length = Math.abs(nx - x) + Math.abs(ny - y);
                const to = ny * size + nx;
                if (length > reach || times[to] < 0) continue;
                if (times[to] - times[from] - length >= 100) cheats.add(from * cells.length + to);
            }
        }
    }
    return cheats.size;
}

console.log(countCheats(2));
console.log(countCheats(20));
