// The shapes that sources give and views take. docs/protocol.md describes them as messages.

/**
 * @import { Phrase } from "../shell/i18n.js"
 * @typedef {[row: number, col: number]} Square
 * @typedef {[row: number, col: number, owner: number]} Queen
 * @typedef {Record<string, string | number>} Variables
 */

/**
 * One step.
 * @typedef {object} Step
 * @property {number} step
 * @property {string} type  `start` for step 0
 * @property {number} row
 * @property {number} col
 * @property {number} [line]
 * @property {Variables} [vars]  those of the running call that may have changed
 * @property {string} [title]  of a call
 * @property {string} [label]  of a call, in the tree
 * @property {number[]} [options]  of a call: its safe columns
 * @property {number} [via]  of a call: the caller's line
 * @property {boolean} [helper]  of a program's call or return: it is no node of the tree
 * @property {Caption} [caption]  of a program's call
 * @property {Record<string, string>} [given]  of a program's call: the arguments that its title shows
 * @property {string[]} [shared]  of a program's call: the arguments that are its caller's own lists
 * @property {Pick<Frame, "step" | "before" | "done" | "paused">} [past]  of a program's call, which may be resumed
 * @property {boolean} [safe]
 * @property {Square} [by]  the queen that blocks a try
 * @property {"column" | "sum" | "difference"} [test]  the line along which she does
 * @property {Square[]} [cells]
 * @property {number} [number]  of a solution
 * @property {number[]} [queens]  of a solution
 * @property {[table: string, index: number][]} [reads]
 * @property {[table: string, index: number, value: number][]} [writes]
 * @property {"place" | "backtrack" | "solution"} [change]  what a program's step did to its board, or to its choices
 * @property {Queen[]} [squares]  a program's queens, when they change
 * @property {boolean} [solved]  a program's board has become a solution, or it has saved a result
 * @property {string} [output]  what a program printed
 * @property {number | null} [printer]  the depth of the call that printed it
 * @property {number} [printed]  how many characters it has printed by now
 * @property {Worked[]} [worked]  what its line does, with the values in it
 * @property {Waiting} [waits]  of a call or a return: what the caller does with the answer
 * @property {string} [made]  of a return: how the answer was made
 * @property {[text: string, depth: number | null][]} [paper]  a new line of the unfolding; the part that changed has a depth
 * @property {string[]} [parameters]  of a program's call
 * @property {string} [value]  what a program's call returned or raised
 * @property {"yield" | "raise" | "resume"} [how]  a program's call left or began in this way
 * @property {Record<number, Variables>} [outer]  changes in waiting calls, by their place in the stack
 * @property {string} [gave]  what the tree shows of `value`
 * @property {[name: string, value: string]} [still]  a variable of the caller, which has waited
 * @property {Said[]} [edits]  what the last line did to lists and the like
 * @property {Record<string, Drawing | null>} [data]  the drawn variables that have changed
 * @property {object} [scene]  the entries of the picture that change, or the owners of a board's squares
 * @property {{kind: string} & Record<string, any>} [spot]  what this step points at in that picture
 */

/**
 * One thing that a line does.
 * @typedef {object} Worked
 * @property {string} kind  names its sentence
 * @property {string} [text]  the code, with the values in it
 * @property {boolean} [holds]  of a test
 * @property {string} [value]  that it returns
 * @property {string} [name]  of the parameter that it is given to
 */

/**
 * The line in which a call waits.
 * @typedef {object} Waiting
 * @property {string} [before]
 * @property {string} [gap]  `?`, until the value has come
 * @property {string} [after]
 * @property {string} [then]  in their place, where the answer is not used: the next statement
 */

/**
 * An edit, for a sentence.
 * @typedef {object} Said
 * @property {string} name
 * @property {"gains" | "loses" | "sets" | "swaps" | "changes"} kind
 * @property {string} value
 * @property {number} line  that made it
 * @property {"choose" | "unchoose" | "save" | ""} [role]
 */

/**
 * What is written on a call's node.
 * @typedef {object} Caption
 * @property {string} name
 * @property {string[]} arguments  those that tell it from the other calls
 * @property {string[]} every  all of them, with `…` for those that are left out
 * @property {"base" | "dead" | "memo"} [leaf]  why it does not recurse
 * @property {string} [list]  the choices so far
 * @property {string} [choice]  that led to it
 * @property {number} [repeats]  the step of an earlier call that did the same
 */

/**
 * One variable's value.
 * @typedef {object} Drawing
 * @property {[text: string, depth: number | null][]} tiles  each with the depth of the call that put it there
 * @property {number} [columns]  of a grid
 * @property {string[]} [keys]  of a dict
 * @property {number} [before]  entries left out
 * @property {number} [after]
 * @property {boolean} [shared]  all calls have this same one
 */

/**
 * A finished call.
 * @typedef {object} Branch
 * @property {string} label
 * @property {number} step
 * @property {number} end
 * @property {number} calls  itself included
 * @property {number} solutions
 * @property {Branch[]} [children]
 * @property {Caption} [caption]
 * @property {string} [gave]
 * @property {string} [made]  how it made that
 */

/**
 * An open call.
 * @typedef {object} Frame
 * @property {string} title
 * @property {string} label
 * @property {number} step  where it began
 * @property {number} line
 * @property {Variables} vars
 * @property {number[]} [options]
 * @property {boolean} [helper]
 * @property {{calls: number, solutions: number}} before  the counters when it began
 * @property {Branch[]} done  the calls that it has made
 * @property {{step: number, caption: Caption}[]} [paused]  its generators that are suspended
 * @property {Caption} [caption]
 * @property {Record<string, string>} [given]
 * @property {string[]} [shared]
 * @property {string[]} [parameters]
 * @property {Waiting} [waits]
 */

/**
 * All that is true after one step.
 * @typedef {object} State
 * @property {number} step
 * @property {Step} event
 * @property {number[]} [queens]
 * @property {Queen[]} squares
 * @property {number[][]} [owners]
 * @property {Frame[]} stack
 * @property {Frame} [left]  the call that this step ended
 * @property {Record<string, number[]>} tables
 * @property {Record<string, Drawing | null>} [data]  null where no open call has the variable
 * @property {[length: number, depth: number | null][]} [printers]  of the pieces that `output` ends with
 * @property {number} [printed]
 * @property {{owners?: number[][]}} [scene]
 * @property {string} [output]
 * @property {number} calls
 * @property {number} tries
 * @property {number} backtracks
 * @property {number} solutions
 */

/**
 * What stays the same for all of a source's steps.
 * @typedef {object} About
 * @property {"algorithm" | "program"} kind
 * @property {string} algorithm
 * @property {number} n  0 for a program with no board
 * @property {string} name
 * @property {boolean} marks
 * @property {[kind: string, text: string][][]} code
 * @property {number} [firstLine]  of the recursive function, where that is not the listing's first
 * @property {number} mainLines  the last line of the recursive function
 * @property {Record<string, Translation>} [translations]  of a search's listing, by language
 * @property {Translation} [translation]  the one that is shown in place of the Python
 * @property {string} [language]  of that translation
 * @property {Record<string, number>} lines  the line of each kind of step
 * @property {Record<number, number[]>} stops  for each line, the lines of the steps that run it
 * @property {{name: string, shape: "grid" | "rows" | "flags", first: number}[]} tables
 * @property {boolean} wholeTree
 * @property {boolean} families
 * @property {Record<number, "choose" | "explore" | "unchoose">} [roles]  by line
 * @property {{name: string, shape: "list" | "grid" | "results"}[]} [drawn]
 * @property {string[]} [counters]  if not all of them
 * @property {Calls} [calls]  where the tree is one of calls, and not of the board's rows
 * @property {Run} [run]  only of a program
 * @property {{name: string, input: string, variant: string | null}} [problem]  that a program solves
 * @property {{kind: string, wide?: boolean, main?: boolean, shape?: string, leaves?: string | null}} [scene]  with all that stays the same in its picture; calls with no value show what they leave of the list `leaves`
 */

/**
 * A search's listing in another language.
 * @typedef {object} Translation
 * @property {string} name
 * @property {About["code"]} code
 * @property {number} firstLine
 * @property {number} mainLines
 * @property {Record<number, number[]>} stops
 * @property {Record<number, number>} lineOf  its line for each line of the Python's recursive function
 * @property {Record<string, string>} spellings  its form of the Python's names and lines
 */

/**
 * @typedef {object} Calls
 * @property {Branch[] | null} whole  all of them, if they are few
 * @property {Branch | null} first
 * @property {Branch | null} last  of the outermost calls, with the top of its tree
 * @property {boolean} paper  whether its answer unfolds as on paper
 * @property {number} count
 * @property {number} repeats
 * @property {number} names  how many functions they are of
 * @property {string[]} cached  the functions that make no call where they know the answer
 */

/**
 * @typedef {object} Run
 * @property {boolean} queens  whether it is about them
 * @property {number | null} size  the n that it was run with
 * @property {number | null} usualSize  the n that it gets where none is chosen
 * @property {string[]} variables  those that can be drawn
 * @property {boolean} resizable
 * @property {Phrase | null} launch  how it got its n, if it was given one
 * @property {boolean} asksInput  the page has a field for what it reads
 * @property {boolean} judged  the verdict's steps are steps of this run
 * @property {number | null} case  the row of the table that it plays
 * @property {false | "early" | "last"} prints  `last` is only at its last step
 * @property {{call: string, value: string, none: boolean} | null} answer  of its outermost call; `none` is no solution
 * @property {Phrase[]} ending  why it ended
 * @property {boolean} failed
 * @property {number} line  where it failed, or 0
 * @property {string} nothing  how its language spells the value of a call that gives none
 * @property {boolean} cut  a limit cut its steps short
 * @property {string[]} boards  the variables that can be drawn as the board
 * @property {string | null} board
 * @property {boolean} transposed
 */

/**
 * @typedef {{verdict: string, reason?: string, phrases: Phrase[], n?: number, step?: number, line?: number, table?: CaseRow[], passed?: number, tried?: number}} Judgement  of a program
 * @typedef {{prints?: string, gives?: string, fails?: string, stops?: string}} CaseCell  what a call does, or should do
 * @typedef {{case: number, call: string, expected: CaseCell, got?: CaseCell, passed?: boolean | null, isOwn?: boolean}} CaseRow
 * @typedef {{line: number, step: number | null, phrases: Phrase[], context: [sign: string, line: number, text: string][], after: string | null, marks: Record<number, string>}} Diagnosis
 *   with a fix's lines among their neighbours, and the mended text; `marks` has what each judged call should give, or nothing if it is right
 * @typedef {{steps: number, calls: number, tries: number, solutions: number, ticks?: number[], density?: number[]}} Overview
 * @typedef {{number: number, step: number, queens: number[]}} Solution
 * @typedef {{state: State, events: Step[]}} Chunk
 * @typedef {{signal?: AbortSignal, onProgress?: (done: number) => void}} RequestOptions
 */

/**
 * Anything that the player can show.
 * @typedef {object} Source
 * @property {number} first
 * @property {number} last  Infinity if not known
 * @property {number} [chunk]  how many steps to ask for at a time, if not the usual number
 * @property {Record<string, any>} [which]  the fields that name it to a server
 * @property {(options: RequestOptions) => Promise<About>} describe
 * @property {(options: RequestOptions) => Promise<Overview>} overview
 * @property {(from: number, count: number, options: RequestOptions) => Promise<Chunk | undefined>} steps
 *   a saved page lacks most of the steps before its first
 * @property {(op: string, fields: object, options?: RequestOptions) => Promise<Record<string, any>>} [request]
 *   only where a server can search: moves, the tree, solutions and questions
 * @property {(from: number) => Branch[] | undefined} [branches]  of a source with no `request`: the calls that one makes
 */
