// Writes state-VERSION.json beside this file: what that version of Playwright saves of stored.html.
// Usage: node save.mjs FOLDER_OF_PLAYWRIGHT_CORE CHROMIUM

import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { argv } from 'node:process';
import { URL } from 'node:url';

const [folder, executablePath] = argv.slice(2);
const load = createRequire(import.meta.url);
const version = load(`${folder}/package.json`).version.replace(/\.\d+$/, '');
const html = readFileSync(new URL('stored.html', import.meta.url));
const server = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end(html)).listen(8123, 'localhost');

const browser = await load(folder).chromium.launch({ executablePath });
const context = await browser.newContext();
await context.credentials?.create('localhost');
const page = await context.newPage();
await page.goto('http://localhost:8123/');
await page.evaluate('store()');
const state = await context.storageState({ indexedDB: true, opfs: true, credentials: true });
writeFileSync(new URL(`state-${version}.json`, import.meta.url), `${JSON.stringify(state)}\n`);
await browser.close();
server.close();
