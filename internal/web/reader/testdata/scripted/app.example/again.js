import { count } from "https://cdn.example/count.js";
count();
