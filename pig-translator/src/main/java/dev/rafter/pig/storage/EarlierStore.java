package dev.rafter.pig.storage;

import dev.rafter.pig.script.Command;
import dev.rafter.sdk.type.DataType;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/**
 * What a STORE will write, for a later LOAD that would otherwise take its schema from the files.
 *
 * @param schema null if Pig does not know it
 */
public record EarlierStore(Command store, DataType rows, @Nullable LogicalSchema schema) {}
