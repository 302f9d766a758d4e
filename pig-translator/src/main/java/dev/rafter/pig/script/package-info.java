/** The parts of a script: its commands, and the operators of Pig's plan. */
@NullMarked
package dev.rafter.pig.script;

import org.jspecify.annotations.NullMarked;
