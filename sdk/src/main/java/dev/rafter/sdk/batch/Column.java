package dev.rafter.sdk.batch;

import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of one field for a run of rows. A column grows while its maker owns it, and never
 * changes once it is handed on.
 *
 * <p>Comparison, equality and hashing agree with each other: null equals null, and sorts first.
 */
public abstract sealed class Column
    permits LongColumn, DoubleColumn, Int128Column, BytesColumn, ListColumn, StructColumn {
  private static final boolean[] NO_NULLS = {};
  static final long NULL_HASH = 0x5BD1E995C6A4A793L;

  int size;

  /** May be shorter than the column: the rows past its end are not null. */
  boolean[] nulls = NO_NULLS;

  Column() {}

  public static Column empty(DataType type, int capacity) {
    return switch (type.layout()) {
      case LONG -> new LongColumn(capacity);
      case DOUBLE -> new DoubleColumn(capacity);
      case INT128 -> new Int128Column(capacity);
      case BYTES -> new BytesColumn(capacity, 0);
      case LIST -> new ListColumn(new int[capacity + 1], 0, empty(type.element(), 0));
      case STRUCT -> new StructColumn(Batch.emptyColumns(Field.types(type.fields()), capacity), 0);
    };
  }

  public static Column constant(DataType type, @Nullable Object value, int size) {
    Column single = empty(type, 1);
    single.add(value);
    return single.asDictionary().take(new int[size], size);
  }

  public final int size() {
    return size;
  }

  public final boolean isNull(int row) {
    return row < nulls.length && nulls[row];
  }

  public final boolean mayHaveNulls() {
    return nulls.length > 0;
  }

  /** Marks a row that is there already as null. */
  public final void setNull(int row) {
    if (row >= nulls.length) {
      nulls = Arrays.copyOf(nulls, Math.max(size, grown(nulls.length, row + 1)));
    }
    nulls[row] = true;
  }

  /** The value, boxed as its {@link Layout} says. Not for hot paths. */
  public final @Nullable Object get(int row) {
    return isNull(row) ? null : value(row);
  }

  /** Appends a boxed value. Not for hot paths. */
  public final void add(@Nullable Object value) {
    if (value == null) {
      addNull();
    } else {
      addValue(value);
    }
  }

  public final void addNull() {
    addBlank();
    setNull(size - 1);
  }

  /** Appends one row of a column with the same layout. */
  public final void addFrom(Column source, int row) {
    if (source.isNull(row)) {
      addNull();
    } else {
      copyValue(source, row);
    }
  }

  /** Appends the rows of {@code source} that {@code rows[from..to)} names. */
  public final void addFrom(Column source, int[] rows, int from, int to) {
    int first = size;
    copyValues(source, rows, from, to);
    if (source.mayHaveNulls()) {
      for (int i = from; i < to; i++) {
        if (source.isNull(rows[i])) {
          setNull(first + i - from);
        }
      }
    }
  }

  /** Appends the rows of {@code source} from {@code from} up to {@code to}. */
  public final void addRange(Column source, int from, int to) {
    int shift = size - from;
    copyRange(source, from, to);
    int end = Math.min(to, source.nulls.length);
    while (end > from && !source.nulls[end - 1]) {
      end--;
    }
    if (end > from) {
      setNull(end - 1 + shift);
      System.arraycopy(source.nulls, from, nulls, from + shift, end - from);
    }
  }

  /** A new column of the rows from {@code from} up to {@code to}. */
  public final Column slice(int from, int to) {
    Column part = emptyCopy(to - from);
    part.addRange(this, from, to);
    return part;
  }

  /** The same values, in a form from which many copies of each are cheap to take and to use. */
  public Column asDictionary() {
    return this;
  }

  /** A new column of the rows that {@code rows[0..count)} names. */
  public final Column take(int[] rows, int count) {
    Column taken = emptyCopy(count);
    taken.addFrom(this, rows, 0, count);
    return taken;
  }

  /** As {@link #take}, where a negative row number gives null. */
  public final Column takeOrNull(int[] rows, int count) {
    Column taken = emptyCopy(count);
    int start = 0;
    for (int i = 0; i <= count; i++) {
      if (i == count || rows[i] < 0) {
        if (start < i) {
          taken.addFrom(this, rows, start, i);
        }
        if (i < count) {
          taken.addNull();
        }
        start = i + 1;
      }
    }
    return taken;
  }

  /** Folds each row into its entry of {@code hashes}. */
  public abstract void hashInto(long[] hashes);

  final long hash(int row) {
    return isNull(row) ? NULL_HASH : hashValue(row);
  }

  public final boolean equalsAt(int row, Column other, int otherRow) {
    boolean isNull = isNull(row);
    return isNull == other.isNull(otherRow) && (isNull || equalValues(row, other, otherRow));
  }

  public final int compare(int row, Column other, int otherRow) {
    boolean isNull = isNull(row);
    boolean otherIsNull = other.isNull(otherRow);
    return isNull || otherIsNull
        ? Boolean.compare(otherIsNull, isNull)
        : compareValues(row, other, otherRow);
  }

  /**
   * A summary of a value that is not null. Where two summaries differ, they order as the values do.
   */
  public long sortPrefix(int row) {
    return 0;
  }

  /** An empty column with the same layout. */
  public abstract Column emptyCopy(int capacity);

  /** About how much memory the values take. */
  public abstract long byteSize();

  abstract Object value(int row);

  abstract void addValue(Object value);

  /** Appends a place holder for a null. */
  abstract void addBlank();

  abstract void copyValue(Column source, int row);

  void copyValues(Column source, int[] rows, int from, int to) {
    for (int i = from; i < to; i++) {
      copyValue(source, rows[i]);
    }
  }

  void copyRange(Column source, int from, int to) {
    for (int row = from; row < to; row++) {
      copyValue(source, row);
    }
  }

  abstract long hashValue(int row);

  abstract int compareValues(int row, Column other, int otherRow);

  boolean equalValues(int row, Column other, int otherRow) {
    return compareValues(row, other, otherRow) == 0;
  }

  static int grown(int capacity, int needed) {
    if (needed < 0) {
      throw new RafterException("a column grew past 2 GB: one group or join key holds too much");
    }
    return (int) Math.max(needed, Math.min(Integer.MAX_VALUE - 8, capacity * 2L + 4));
  }
}
