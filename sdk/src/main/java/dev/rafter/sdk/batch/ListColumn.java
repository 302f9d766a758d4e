package dev.rafter.sdk.batch;

import dev.rafter.sdk.type.Hashes;
import dev.rafter.sdk.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of arrays or maps: offsets into one column of all their elements. A null has none. */
public final class ListColumn extends Column {
  private int[] offsets;
  private final Column elements;

  /** Row {@code i} holds the elements from {@code offsets[i]} to {@code offsets[i + 1]}. */
  public ListColumn(int[] offsets, int size, Column elements) {
    this.offsets = offsets;
    this.size = size;
    this.elements = elements;
  }

  int[] offsets() {
    return offsets;
  }

  public Column elements() {
    return elements;
  }

  public int start(int row) {
    return offsets[row];
  }

  public int end(int row) {
    return offsets[row + 1];
  }

  /** For each element, the row that holds it. */
  public int[] owners() {
    int[] owners = new int[elements.size];
    for (int row = 0; row < size; row++) {
      Arrays.fill(owners, start(row), end(row), row);
    }
    return owners;
  }

  /** The same lists, with each element replaced by its counterpart. */
  public ListColumn withElements(Column replacements) {
    return withElements(offsets, replacements);
  }

  /** Other lists for the same rows, null where these are. */
  public ListColumn withElements(int[] newOffsets, Column newElements) {
    ListColumn lists = new ListColumn(newOffsets, size, newElements);
    lists.nulls = nulls;
    return lists;
  }

  /** Ends a row, which holds what was added to {@link #elements} since the last one. */
  public void endRow() {
    if (size + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, grown(offsets.length, size + 2));
    }
    offsets[++size] = elements.size;
  }

  @Override
  public void hashInto(long[] hashes) {
    for (int row = 0; row < size; row++) {
      hashes[row] = Hashes.mix(hashes[row], hash(row));
    }
  }

  @Override
  public Column emptyCopy(int capacity) {
    return new ListColumn(new int[capacity + 1], 0, elements.emptyCopy(0));
  }

  @Override
  public long byteSize() {
    return 4L * size + elements.byteSize();
  }

  @Override
  Object value(int row) {
    List<@Nullable Object> list = new ArrayList<>(end(row) - start(row));
    for (int i = start(row); i < end(row); i++) {
      list.add(elements.get(i));
    }
    return list;
  }

  @Override
  void addValue(Object value) {
    for (Object element : Values.list(value)) {
      elements.add(element);
    }
    endRow();
  }

  @Override
  void addBlank() {
    endRow();
  }

  @Override
  void copyValue(Column source, int row) {
    ListColumn input = (ListColumn) source;
    elements.addRange(input.elements, input.start(row), input.end(row));
    endRow();
  }

  @Override
  void copyRange(Column source, int from, int to) {
    ListColumn input = (ListColumn) source;
    int shift = elements.size - input.start(from);
    elements.addRange(input.elements, input.start(from), input.start(to));
    if (size + to - from >= offsets.length) {
      offsets = Arrays.copyOf(offsets, grown(offsets.length, size + to - from + 1));
    }
    for (int row = from; row < to; row++) {
      offsets[++size] = input.end(row) + shift;
    }
  }

  @Override
  long hashValue(int row) {
    long hash = 0;
    for (int i = start(row); i < end(row); i++) {
      hash = Hashes.mix(hash, elements.hash(i));
    }
    return hash;
  }

  /** A shorter list sorts first, as a bag or tuple does in Pig. */
  @Override
  int compareValues(int row, Column other, int otherRow) {
    ListColumn that = (ListColumn) other;
    int order = Integer.compare(end(row) - start(row), that.end(otherRow) - that.start(otherRow));
    for (int i = start(row), j = that.start(otherRow); order == 0 && i < end(row); i++, j++) {
      order = elements.compare(i, that.elements, j);
    }
    return order;
  }
}
