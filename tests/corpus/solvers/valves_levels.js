// Advances every (valve, open set) one minute at a time. A path as its argument; labels of its own.
const lines = require("fs").readFileSync(process.argv[2], "utf8").trim().split("\n");
const valves = lines
    .map((line) => line.match(/Valve (\w\w) has flow rate=(\d+); tunnels? leads? to valves? (.*)/))
    .map(([, name, rate, tunnels]) => ({ name, rate: Number(rate), tunnels: tunnels.split(", ") }));

const indexOf = (name) => valves.findIndex((valve) => valve.name === name);
let flowing = 0;
for (const valve of valves) {
    valve.next = valve.tunnels.map(indexOf);
    valve.bit = valve.rate > 0 ? 1 << flowing++ : 0;
}

function keepBest(map, key, pressure) {
    if (!map.has(key) || map.get(key) < pressure) map.set(key, pressure);
}

function bestBySet(minutes) {
    const best = new Map();
    let level = new Map([[indexOf("AA"), 0]]);
    for (let left = minutes - 1; left >= 0; left--) {
        const following = new Map();
        for (const [state, pressure] of level) {
            const at = state % valves.length;
            const open = Math.floor(state / valves.length);
            const { rate, bit, next } = valves[at];
            keepBest(best, open, pressure);
            if (rate > 0 && !(open & bit)) {
                keepBest(following, (open | bit) * valves.length + at, pressure + rate * left);
            }
            for (const to of next) keepBest(following, open * valves.length + to, pressure);
        }
        level = following;
    }
    return [...best];
}

const solo = bestBySet(30).map(([, pressure]) => pressure);
console.log("silver:", solo.sort((a, b) => b - a)[0]);

const sets = bestBySet(26);
let together = 0;
for (const [mine, myPressure] of sets) {
    for (const [theirs, theirPressure] of sets) {
        if ((mine & theirs) === 0) together = Math.max(together, myPressure + theirPressure);
    }
}
console.log("gold:", together);
