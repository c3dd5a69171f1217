// @ts-check
import { defineConfig } from "@playwright/test";

const SUITES = ["django-admin", "crm"];

export default defineConfig({
  fullyParallel: true,
  reporter: "dot",
  timeout: 180_000,
  use: {
    baseURL: process.env.BASE_URL,
    launchOptions: { executablePath: process.env.JEV_BROWSER },
    // The defaults of a jev-run task.
    viewport: { width: 1120, height: 780 },
    locale: "en-US",
    timezoneId: "UTC",
  },
  projects: [
    { name: "flows", testIgnore: SUITES.map((name) => `${name}.spec.mjs`) },
    ...SUITES.flatMap((name) => [
      { name: `${name}-login`, testMatch: `${name}.setup.mjs` },
      {
        name,
        testMatch: `${name}.spec.mjs`,
        dependencies: [`${name}-login`],
        use: { storageState: process.env.STORAGE_STATE },
      },
    ]),
  ],
});
