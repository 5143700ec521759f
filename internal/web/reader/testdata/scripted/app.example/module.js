import { count } from "https://cdn.example/count.js";
postMessage(count());
