import { followRegions } from "./regions.js";

followRegions();
