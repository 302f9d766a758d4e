/** What a Java caller gives to a script: parameters, settings and functions. */
@NullMarked
package dev.rafter.planner.binding;

import org.jspecify.annotations.NullMarked;
