package dev.rafter.benchmarks;

import com.google.common.io.Closer;
import io.trino.tpcds.Table;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The text files of a TPC-DS table and of its returns, which are generated together. */
final class TpcdsFiles implements Closeable {
  private final Closer closer = Closer.create();
  private final List<Writer> files = new ArrayList<>();
  final List<Table> tables;

  TpcdsFiles(Path folder, Table table) throws IOException {
    tables = table.hasChild() ? List.of(table, table.getChild()) : List.of(table);
    for (Table each : tables) {
      files.add(closer.register(Testbench.open(folder, each.getName())));
    }
  }

  void write(int table, String line) throws IOException {
    files.get(table).append(line).append('\n');
  }

  @Override
  public void close() throws IOException {
    closer.close();
  }
}
