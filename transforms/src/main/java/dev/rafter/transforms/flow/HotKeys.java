package dev.rafter.transforms.flow;

import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.BatchEncoding;
import dev.rafter.sdk.type.Hashes;
import dev.rafter.transforms.memory.BucketBuffers;
import dev.rafter.transforms.memory.KeyTable;
import dev.rafter.transforms.memory.RowGroups;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Join keys that would overfill their bucket. One side's rows for such a key are spread over all
 * buckets, and the other side's are copied to each.
 */
public final class HotKeys implements Serializable {
  private static final long serialVersionUID = 1;

  /** Fewer sampled rows than this may be chance, or one run in a sorted file. */
  private static final int LEAST_ROWS = 32;

  private final byte[] encoded;
  private final int count;

  private HotKeys(Batch keys) {
    encoded = BatchEncoding.encode(keys);
    count = keys.size();
  }

  /** The keys that alone hold more than a bucket's share of the sample. */
  public static HotKeys in(Batch sample, int buckets) {
    KeyTable table = new KeyTable(sample);
    int[] starts = new RowGroups(table.add(sample), sample.size(), table.size()).starts();
    int[] hot =
        IntStream.range(0, table.size())
            .filter(
                key ->
                    starts[key + 1] - starts[key] > Math.max(LEAST_ROWS, sample.size() / buckets))
            .toArray();
    return new HotKeys(table.keys().take(hot, hot.length));
  }

  public int count() {
    return count;
  }

  /** The router of the side that is spread, or else of the side that is copied. */
  public Router router(List<Integer> keyColumns, boolean spreads) {
    return (batch, buckets, task) -> {
      Batch hot = BatchEncoding.decode(encoded);
      KeyTable table = new KeyTable(hot);
      table.add(hot);
      Batch keys = batch.select(keyColumns);
      int[] found = table.find(keys);
      int[] assigned = KeyHash.Plain.INSTANCE.buckets(keys, buckets);
      // Not at random: a task that is run again must send each row where it went before.
      int target =
          spreads
              ? Math.floorMod(Hashes.mix(task.number(), Arrays.hashCode(assigned)), buckets)
              : BucketBuffers.EVERY_BUCKET;
      for (int row = 0; row < assigned.length; row++) {
        assigned[row] = found[row] >= 0 ? target : assigned[row];
      }
      return assigned;
    };
  }
}
