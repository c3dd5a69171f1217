#!/usr/bin/env node
// The npm package's command: runs the binary that npm installed for this platform.
"use strict";

const { spawn } = require("node:child_process");
const { constants } = require("node:os");

/** As in the binary: the machine is at fault, and no task. */
const ERROR = 3;
const windows = process.platform === "win32";
const platformPackage = `jev-run-${process.platform}-${process.arch}`;

/** @param {string} reason @returns {never} */
function fail(reason) {
  console.error(`error: ${reason}`);
  process.exit(ERROR);
}

/** @returns {string} */
function binary() {
  try {
    return require.resolve(`${platformPackage}/jev-run${windows ? ".exe" : ""}`);
  } catch {
    fail(
      `the package ${platformPackage} is not installed. Install again without --omit=optional. If jev-run has no ` +
        "binary for this system (on Linux it needs glibc), build it with cargo.",
    );
  }
}

// The binary writes its reports on a signal, so this process must outlive it. On Windows the console tells both, and
// `kill` would end the binary at once.
/** @type {NodeJS.Signals[]} */
const signals = windows ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP"];
for (const signal of signals) process.on(signal, () => windows || child.kill(signal));

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`cannot start the binary of ${platformPackage}: ${error.message}`));
child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
