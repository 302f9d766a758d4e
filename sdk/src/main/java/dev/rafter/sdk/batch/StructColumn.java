package dev.rafter.sdk.batch;

import dev.rafter.sdk.type.Hashes;
import dev.rafter.sdk.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of structs: one column for each member. Where a struct is null, so are its members. */
public final class StructColumn extends Column {
  private final List<Column> members;

  public StructColumn(List<Column> members, int size) {
    this.members = members;
    this.size = size;
  }

  public List<Column> members() {
    return members;
  }

  /** Ends a row, for which one value has been added to each of the {@link #members}. */
  public void endRow() {
    size++;
  }

  @Override
  public void hashInto(long[] hashes) {
    for (Column member : members) {
      member.hashInto(hashes);
    }
  }

  @Override
  public Column emptyCopy(int capacity) {
    return new StructColumn(members.stream().map(member -> member.emptyCopy(capacity)).toList(), 0);
  }

  @Override
  public long byteSize() {
    return new Batch(members, size).byteSize();
  }

  @Override
  Object value(int row) {
    return new Batch(members, size).row(row);
  }

  @Override
  void addValue(Object value) {
    List<@Nullable Object> values = Values.list(value);
    for (int i = 0; i < members.size(); i++) {
      members.get(i).add(values.get(i));
    }
    size++;
  }

  @Override
  void addBlank() {
    members.forEach(Column::addNull);
    size++;
  }

  @Override
  void copyValue(Column source, int row) {
    for (int i = 0; i < members.size(); i++) {
      members.get(i).addFrom(((StructColumn) source).members.get(i), row);
    }
    size++;
  }

  @Override
  void copyValues(Column source, int[] rows, int from, int to) {
    for (int i = 0; i < members.size(); i++) {
      members.get(i).addFrom(((StructColumn) source).members.get(i), rows, from, to);
    }
    size += to - from;
  }

  @Override
  void copyRange(Column source, int from, int to) {
    for (int i = 0; i < members.size(); i++) {
      members.get(i).addRange(((StructColumn) source).members.get(i), from, to);
    }
    size += to - from;
  }

  @Override
  long hashValue(int row) {
    long hash = 0;
    for (Column member : members) {
      hash = Hashes.mix(hash, member.hash(row));
    }
    return hash;
  }

  @Override
  int compareValues(int row, Column other, int otherRow) {
    int order = 0;
    for (int i = 0; order == 0 && i < members.size(); i++) {
      order = members.get(i).compare(row, ((StructColumn) other).members.get(i), otherRow);
    }
    return order;
  }
}
