import { defineConfig } from "@playwright/test";

export default defineConfig({
  fullyParallel: true,
  reporter: "dot",
  use: {
    baseURL: process.env.BASE_URL,
    launchOptions: { executablePath: process.env.JEV_BROWSER },
    // The defaults of a jev-run task.
    viewport: { width: 1120, height: 780 },
    locale: "en-US",
    timezoneId: "UTC",
  },
});
