// The program's messages are worded for a desktop. A page has no command line and shows no folders.

/** @type {[RegExp, string][]} */
const WORDINGS = [
  // Advice.
  [/Put it in roms\/.*/g, "Use Get Lander in Files, or add your own copy there"],
  [/drop your copy on the window, or put it in \S+/g, "use Get Lander in Files"],
  [/Open (your ROM|that program) first, and then this again/g, "Add $1 in Files"],
  [/Give (it to|one with) --rom/g, "Add a ROM in Files, by itself"],
  [/Given --rom and --disc,/g, "Under a ROM,"],
  [/Give it to --hard-disc/g, "Open it from Files while a ROM runs"],
  [/With --source,/g, "With its source from Files,"],
  [/start with --source and the folder of the annotated source/g, "use Get Lander in Files"],
  [/,? or give (it to --source|--symbols)/g, ""],
  [/give its (listing|names) with --symbols/g, "open its source from Files"],
  [/--symbols (would give|names)/g, "its source $1"],
  [/send a flight, made with --record/g, "send the flight, from Files"],
  [/; start with --record to make one that can be shared/g, "; send a state, from Files"],
  [/start with --reset-cmos/g, "delete its CMOS settings in Files, and open it again"],
  [/(Give it|Try) --memory (\d)/g, "Add ?memory=$2 to the page’s address"],
  [/give (--load and )?--exec/g, "put its addresses in its name, as in Game,8000-A614"],
  [/\.? --(list shows|program takes|clock 8 shows)[^\n]*/g, "."],
  [/; --write-disc keeps it/g, ""],
  [/(address is wrong: )--/g, "$1"],
  // Places.
  [/\bin (\/home\/arclander\/[^\s:]*[^\s:.]|(the|your) data folder)/g, "in Files"],
  [/\/home\/(added\/\d+|outputs|arclander(\/[\w-]+)*)\//g, ""],
  [/\/home\/added\/\d+/g, "What you added"],
  [/\/tmp\/link\b/g, "The link"],
];

/** @param {string} text */
export const reword = (text) => WORDINGS.reduce((now, [old, by]) => now.replace(old, by), text);
