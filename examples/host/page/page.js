import { lobby } from "./lobby.js";
import { table } from "./table.js";

location.pathname.startsWith("/t/") ? table(location.pathname) : lobby();
