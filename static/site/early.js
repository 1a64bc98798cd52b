// Every page of the course has a figure, so Python can start while the other scripts load.

import { startEarly } from "../boot.js";

startEarly();
