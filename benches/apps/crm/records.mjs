// @ts-check

/**
 * @typedef {{ id: number, name: string, company: string, owner: string, stage: string, amount: number,
 *   closes: string, tags: string[], notes: string[] }} Deal
 * @typedef {{ id: number, name: string, email: string, company: string, role: string, newsletter: boolean }} Contact
 * @typedef {{ id: number, name: string, company: string, issued: string, terms: string, total: number }} Invoice
 * @typedef {{ id: number, [field: string]: unknown }} Settings
 * @typedef {{ deals: Deal[], contacts: Contact[], invoices: Invoice[], settings: Settings[] }} Records
 */

/** @type {(firsts: string, seconds: string) => string[]} */
const pairs = (firsts, seconds) => firsts.split(" ").flatMap((a) => seconds.split(" ").map((b) => `${a} ${b}`));

export const COMPANIES = pairs(
  "Alder Birch Cedar Hazel Juniper Maple Rowan Willow",
  "Foods Freight Labs Media Textiles",
);
export const OWNERS = ["Alma Lind", "Boris Novak", "Chiara Moreau", "Dev Okafor"];
export const STAGES = ["Lead", "Qualified", "Proposal", "Won", "Lost"];
export const TAGS = ["Enterprise", "Partner", "Referral", "Urgent"];
export const ROLES = ["Buyer", "Engineer", "Executive"];

const PROJECTS = pairs(
  "Analytics Billing Cloud Database Email Fleet Gateway Helpdesk Identity Kiosk Logistics Mobile Network Payroll Storage",
  "audit expansion licence migration pilot renewal rollout upgrade",
);
const PEOPLE = pairs("Farah Gus Hana Ivo June Kofi Lena Milo Nora Omar Pia Ravi", "Park Quinn Reyes Silva Tanaka");

/** @returns {Records} */
export const seed = () => ({
  deals: PROJECTS.map((name, n) => ({
    id: n + 1,
    name,
    company: COMPANIES[n % 40],
    owner: OWNERS[n % 4],
    stage: STAGES[n % 5],
    amount: 1000 + ((n * 7) % 120) * 500,
    closes: new Date(Date.UTC(2031, 0, 1 + n * 3)).toISOString().slice(0, 10),
    tags: n % 3 ? [] : [TAGS[n % 4]],
    notes: [],
  })),
  contacts: PEOPLE.map((name, n) => ({
    id: n + 1,
    name,
    email: `${name.toLowerCase().replace(" ", ".")}@example.com`,
    company: COMPANIES[n % 40],
    role: ROLES[n % 3],
    newsletter: n % 2 === 0,
  })),
  invoices: [],
  settings: [{ id: 1, workspace: "Sales", currency: "Euro", digest: false, frequency: "Daily", events: ["Deal won"] }],
});
