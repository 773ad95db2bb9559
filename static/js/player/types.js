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
 * @property {boolean} [helper]  of a call: it is no node of the tree
 * @property {Pick<Frame, "step" | "before" | "done">} [past]  of a program's call, which may be resumed
 * @property {boolean} [safe]
 * @property {Square} [by]  the queen that blocks a try
 * @property {"column" | "sum" | "difference"} [test]  the line along which she does
 * @property {Square[]} [cells]
 * @property {[table: string, index: number][]} [reads]
 * @property {[table: string, index: number, value: number][]} [writes]
 * @property {"place" | "backtrack" | "solution"} [change]  what a program's step did to its board
 * @property {Queen[]} [squares]  a program's queens, when they change
 * @property {boolean} [solved]  a program's board has become a solution
 * @property {string} [output]  what a program printed
 * @property {string} [value]  what a program's call returned or raised
 * @property {"yield" | "raise" | "resume"} [how]  a program's call left or began in this way
 * @property {Record<number, Variables>} [outer]  changes in waiting calls, by their place in the stack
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
 */

/**
 * All that is true after one step.
 * @typedef {object} State
 * @property {number} step
 * @property {Step} event
 * @property {Queen[]} squares
 * @property {number[][]} [owners]
 * @property {Frame[]} stack
 * @property {Frame} [left]  the call that this step ended
 * @property {Record<string, number[]>} tables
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
 * @property {number} mainLines
 * @property {Record<string, number>} lines  the line of each kind of step
 * @property {Record<number, number[]>} stops  for each line, the lines of the steps that run it
 * @property {{name: string, shape: "grid" | "rows" | "flags", first: number}[]} tables
 * @property {boolean} wholeTree
 * @property {boolean} families
 * @property {Run} [run]  only of a program
 */

/**
 * @typedef {object} Run
 * @property {number | null} size  the n that it was run with
 * @property {boolean} resizable
 * @property {Phrase} launch  how it got its n
 * @property {Phrase[]} ending  why it ended
 * @property {boolean} failed
 * @property {number} line  where it failed, or 0
 * @property {boolean} cut  a limit cut its steps short
 * @property {string[]} boards  the variables that can be drawn as the board
 * @property {string | null} board
 * @property {boolean} transposed
 */

/**
 * @typedef {{verdict: string, phrases: Phrase[], n?: number, step?: number, line?: number}} Judgement  of a program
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
 * @property {(options: RequestOptions) => Promise<About>} describe
 * @property {(options: RequestOptions) => Promise<Overview>} overview
 * @property {(from: number, count: number, options: RequestOptions) => Promise<Chunk | undefined>} steps
 *   a saved page lacks most of the steps before its first
 * @property {(op: string, fields: object, options?: RequestOptions) => Promise<Record<string, any>>} [request]
 *   only where a server can search: moves, the tree, solutions and questions
 */
