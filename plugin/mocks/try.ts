/** Serves the host page on the folder that is named, until Ctrl-C. */

import { serve } from "./server";

const { address, folder } = await serve(process.argv[2] ?? ".");
console.log(`Serving ${folder.root}\nOpen ${address}\nCtrl-C stops.`);
