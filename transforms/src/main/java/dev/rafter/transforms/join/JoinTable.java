package dev.rafter.transforms.join;

import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.batch.LongColumn;
import dev.rafter.transforms.memory.KeyBits;
import dev.rafter.transforms.memory.KeyTable;
import dev.rafter.transforms.memory.RowGroups;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The build side of a join, by key. It does not change, so threads can share it. */
final class JoinTable {
  /** Up to here, bits take no more room than a hash table. */
  private static final int BITS_PER_ROW = 128;

  private static final int FREE_BITS = 1 << 16;

  final Batch rows;
  final RowGroups rowsByKey;

  /** Then each key has one row. */
  final boolean hasUniqueKeys;

  private final Function<Batch, int[]> finder;

  JoinTable(JoinSpec spec, Batch rows) {
    this.rows = new Batch(rows.columns().stream().map(Column::asDictionary).toList(), rows.size());
    Batch keys = rows.select(spec.build().keys());
    Optional<KeyBits> bits =
        spec.nullSafe().equals(List.of(false))
            ? KeyBits.of(
                keys.column(0), Math.min(1L << 30, (long) BITS_PER_ROW * rows.size() + FREE_BITS))
            : Optional.empty();
    if (bits.isPresent()) {
      finder = probe -> bits.get().rank((LongColumn) probe.column(0));
      rowsByKey = new RowGroups(finder.apply(keys), rows.size(), bits.get().size());
    } else {
      KeyTable table = new KeyTable(keys);
      table.expect(rows.size());
      finder = table::find;
      rowsByKey =
          new RowGroups(withoutNulls(table.add(keys), keys, spec), rows.size(), table.size());
    }
    hasUniqueKeys =
        rowsByKey.rows().length == rows.size() && rowsByKey.starts().length - 1 == rows.size();
  }

  private static int[] withoutNulls(int[] numbers, Batch keys, JoinSpec spec) {
    for (int i = 0; i < keys.width(); i++) {
      Column key = keys.column(i);
      for (int row = 0;
          key.mayHaveNulls() && !spec.nullSafe().get(i) && row < numbers.length;
          row++) {
        numbers[row] = key.isNull(row) ? -1 : numbers[row];
      }
    }
    return numbers;
  }

  /** The group in {@link #rowsByKey} of each row of keys, or -1. */
  int[] find(Batch keys) {
    return finder.apply(keys);
  }
}
