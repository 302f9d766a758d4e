package dev.rafter.transforms.memory;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.rafter.sdk.batch.LongColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.junit.Test;

public class KeyBitsTest {
  private static LongColumn column(List<Long> values) {
    LongColumn column = new LongColumn(0);
    values.forEach(column::add);
    return column;
  }

  @Test
  public void ranksAgreeWithASortedSet() {
    for (long first : new long[] {Long.MIN_VALUE, -70, 0, Long.MAX_VALUE - 199}) {
      Random random = new Random(first);
      List<Long> keys =
          new ArrayList<>(random.longs(90, 0, 200).map(offset -> first + offset).boxed().toList());
      TreeSet<Long> members = new TreeSet<>(keys);
      keys.add(null);
      KeyBits bits = KeyBits.of(column(keys), 200).orElseThrow();
      List<Long> probes = new ArrayList<>(Arrays.asList(null, 0L, Long.MIN_VALUE, Long.MAX_VALUE));
      LongStream.range(-130, 330).forEach(offset -> probes.add(first + offset));

      assertEquals(members.size(), bits.size());
      assertArrayEquals(
          probes.stream()
              .mapToInt(
                  probe ->
                      probe != null && members.contains(probe) ? members.headSet(probe).size() : -1)
              .toArray(),
          bits.rank(column(probes)));
    }
  }

  @Test
  public void tooWideARangeOrNoKeyHasNoBits() {
    assertTrue(KeyBits.of(column(List.of(Long.MIN_VALUE, Long.MAX_VALUE)), 1 << 20).isEmpty());
    assertTrue(KeyBits.of(column(List.of(0L, 64L)), 64).isEmpty());
    assertTrue(KeyBits.of(column(Collections.singletonList(null)), 64).isEmpty());
  }
}
