package dev.rafter.pig.storage;

import dev.rafter.pig.script.Command;
import dev.rafter.pig.user.Scope;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Suggestions;
import java.util.List;

/** Finds the class of a loader or storer that is not native. */
final class StorageClasses {
  private static final List<String> USUAL =
      List.of(
          "PigStorage",
          "TextLoader",
          "JsonLoader",
          "JsonStorage",
          "BinStorage",
          "ParquetLoader",
          "ParquetStorer",
          "OrcStorage",
          "AvroStorage",
          "org.apache.hive.hcatalog.pig.HCatLoader",
          "org.apache.hive.hcatalog.pig.HCatStorer",
          "org.apache.pig.piggybank.storage.CSVExcelStorage",
          "org.apache.pig.piggybank.storage.MultiStorage");

  private StorageClasses() {}

  static void require(Scope scope, Command command) {
    if (!scope.hasClass(command.function())) {
      String hint =
          Suggestions.didYouMean(
              command.function(),
              USUAL.stream().filter(name -> !name.equals(command.function())).toList());
      String problem =
          "unknown "
              + (command.verb() == Command.Verb.LOAD ? "loader" : "storer")
              + " '"
              + command.function()
              + "'";
      throw hint.isEmpty()
          ? RafterException.lacking(
              RafterException.Lack.CODE,
              command.function(),
              problem + "; REGISTER the jar that holds it")
          : new RafterException(problem + hint);
    }
  }
}
