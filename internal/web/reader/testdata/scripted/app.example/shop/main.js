import { count } from "count";
import "/again.js";

say("modules", count());
import("https://cdn.example/count.js").then((same) => {
  say("import", same.count());
  history.pushState(null, "", "/shop/basket");
  say("history", location.href);
});
