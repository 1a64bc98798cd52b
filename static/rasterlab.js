// The one script a page needs: it defines <raster-lab>.

import { RasterLab } from "./element/element.js";

if (!customElements.get("raster-lab")) customElements.define("raster-lab", RasterLab);
