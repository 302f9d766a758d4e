package dev.rafter.planner.run;

import static java.util.Map.entry;

import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.table.Format;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Settings of Hive, Pig and Hadoop that change rows or files there, and that Rafter does not
 * follow. To ignore them, as it does other unknown settings, would give wrong results.
 */
public final class FixedSettings {
  private static final String DELIMITED = Pattern.quote(Format.DELIMITED_SERDE);

  /** For each key, a pattern of the values with which the original acts as Rafter does. */
  private static final Map<String, String> ALLOWED =
      Map.ofEntries(
          entry("hive.avro.proleptic.gregorian.default", "false"),
          entry("hive.avro.timestamp.legacy.conversion.enabled", "true"),
          entry("hive.avro.timestamp.skip.conversion", "false"),
          entry("hive.cli.print.escape.crlf", "false"),
          entry("hive.compat", "(?!latest).*"),
          entry("hive.ddl.output.format", "text"),
          entry("hive.decode.partition.name", "false"),
          entry("hive.default.serde", DELIMITED),
          entry("hive.default.storage.handler.class", ""),
          entry("hive.error.on.empty.partition", "false"),
          entry("hive.exec.default.partition.name", "__HIVE_DEFAULT_PARTITION__"),
          entry("hive.exec.dynamic.partition.type.conversion", "true"),
          entry("hive.exec.schema.evolution", "true"),
          entry("hive.external.table.purge.default", "false"),
          entry("hive.fetch.output.serde", ".*\\.DelimitedJSONSerDe"),
          entry("hive.int.timestamp.conversion.in.seconds", "false"),
          entry("hive.lazysimple.extended_boolean_literal", "false"),
          entry("hive.output.file.extension", ""),
          entry("hive.parquet.date.proleptic.gregorian.default", "false"),
          entry("hive.parquet.timestamp.legacy.conversion.enabled", "true"),
          entry("hive.parquet.timestamp.skip.conversion", "true"),
          entry("hive.script.recordreader", ".*\\.TextRecordReader"),
          entry("hive.script.recordwriter", ".*\\.TextRecordWriter"),
          entry("hive.script.serde", DELIMITED),
          entry("hive.support.quoted.identifiers", "column|none"),
          entry("hive.table.parameters.default", ""),
          entry("hive.typecheck.on.insert", "true"),
          entry("hcat.data.convert.boolean.to.integer", "false"),
          entry("hcat.pig.storer.external.location", ""),
          entry("mapred.linerecordreader.maxlength", "2147483647"),
          entry("mapreduce.input.linerecordreader.line.maxlength", "2147483647"),
          entry("parquet.private.pig.column.index.access", "false"),
          entry("pig.load.default.statements", ""),
          entry("pig.store.schema.disambiguate", "true"));

  private FixedSettings() {}

  public static void check(String key, String value) {
    String allowed = ALLOWED.get(key);
    if (allowed != null && !value.matches("(?is)" + allowed)) {
      throw RafterException.unsupported("the setting " + key + "=" + value);
    }
  }
}
