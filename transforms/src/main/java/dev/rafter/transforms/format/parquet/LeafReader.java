package dev.rafter.transforms.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.type.Layout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** Reads whole records of one primitive column: their levels, and the values that are not null. */
final class LeafReader {
  private static final int[] NO_LEVELS = {};

  private final ColumnDescriptor descriptor;
  private final LeafValues decoder;
  private @Nullable PageReader pages;
  private @Nullable Column dictionary;

  /** The page at hand. With ids, its value {@code i} is row {@code pageIds[i]} of these. */
  private Column pageValues;

  private int @Nullable [] pageIds;
  private int pageValueCount;
  private int[] pageDefinitions = NO_LEVELS;
  private int[] pageRepetitions = NO_LEVELS;
  private int pageSize;
  private int entry;
  private int value;

  /** What the last {@link #read} found. Definitions past the last one are the highest. */
  private final IntArrayList definitions = new IntArrayList();

  private final IntArrayList repetitions = new IntArrayList();
  Column values;
  int entries;

  LeafReader(ColumnDescriptor descriptor, LeafValues decoder) {
    this.descriptor = descriptor;
    this.decoder = decoder;
    this.pageValues = Column.empty(decoder.type(), 0);
    this.values = pageValues;
  }

  int definition(int index) {
    return index < definitions.size()
        ? definitions.getInt(index)
        : descriptor.getMaxDefinitionLevel();
  }

  int repetition(int index) {
    return repetitions.isEmpty() ? 0 : repetitions.getInt(index);
  }

  void startRowGroup(PageReadStore store) throws IOException {
    pages = store.getPageReader(descriptor);
    DictionaryPage page = pages.readDictionaryPage();
    if (page != null && page.getDictionarySize() > Byte.SIZE * page.getBytes().size()) {
      throw new ParquetDecodingException("a dictionary declares more values than it holds");
    }
    dictionary =
        page == null
            ? null
            : decoder.plain(buffer(page.getBytes()), page.getDictionarySize()).asDictionary();
    pageSize = 0;
    entry = 0;
  }

  void read(int records) {
    values = Column.empty(decoder.type(), records);
    definitions.clear();
    repetitions.clear();
    entries = 0;
    boolean repeated = descriptor.getMaxRepetitionLevel() > 0;
    int left = records;
    // A repeated column's record ends only where the next begins, perhaps on another page.
    while ((left > 0 || repeated) && (entry < pageSize || nextPage())) {
      int end = repeated ? entry : Math.min(pageSize, entry + left);
      left -= end - entry;
      while (repeated && end < pageSize && (left > 0 || pageRepetitions[end] > 0)) {
        left -= pageRepetitions[end++] == 0 ? 1 : 0;
      }
      consume(end);
      if (end < pageSize) {
        break;
      }
    }
    if (left > 0) {
      throw new ParquetDecodingException("a column has fewer rows than its row group");
    }
  }

  private void consume(int end) {
    int count = end - entry;
    int present = pageValueCount == pageSize ? count : present(entry, end);
    if (pageDefinitions.length > 0) {
      while (definitions.size() < entries) {
        definitions.add(descriptor.getMaxDefinitionLevel());
      }
      definitions.addElements(entries, pageDefinitions, entry, count);
    }
    if (pageRepetitions.length > 0) {
      repetitions.addElements(entries, pageRepetitions, entry, count);
    }
    if (pageIds == null) {
      values.addRange(pageValues, value, value + present);
    } else {
      values.addFrom(pageValues, pageIds, value, value + present);
    }
    value += present;
    entries += count;
    entry = end;
  }

  private int present(int from, int to) {
    int highest = descriptor.getMaxDefinitionLevel();
    if (pageDefinitions.length == 0) {
      return to - from;
    }
    int count = 0;
    for (int i = from; i < to; i++) {
      count += pageDefinitions[i] == highest ? 1 : 0;
    }
    return count;
  }

  private boolean nextPage() {
    DataPage page = requireNonNull(pages).readPage();
    if (page == null) {
      return false;
    }
    pageSize = page.getValueCount();
    if (pageSize > requireNonNull(pages).getTotalValueCount()) {
      throw new ParquetDecodingException("a page declares more values than its column has");
    }
    entry = 0;
    value = 0;
    try {
      if (page instanceof DataPageV1 first) {
        ByteBuffer bytes = buffer(first.getBytes());
        pageRepetitions =
            levels(bytes, first.getRlEncoding(), descriptor.getMaxRepetitionLevel(), false);
        pageDefinitions =
            levels(bytes, first.getDlEncoding(), descriptor.getMaxDefinitionLevel(), true);
        decodeValues(bytes, first.getValueEncoding());
      } else {
        DataPageV2 second = (DataPageV2) page;
        pageRepetitions =
            runs(buffer(second.getRepetitionLevels()), descriptor.getMaxRepetitionLevel(), false);
        pageDefinitions =
            runs(buffer(second.getDefinitionLevels()), descriptor.getMaxDefinitionLevel(), true);
        decodeValues(buffer(second.getData()), second.getDataEncoding());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return true;
  }

  private int[] levels(ByteBuffer page, Encoding encoding, int highest, boolean areDefinitions)
      throws IOException {
    if (highest == 0) {
      return NO_LEVELS;
    }
    if (encoding != Encoding.RLE) {
      return HybridRuns.decodeOldPacking(page, BytesUtils.getWidthFromMaxInt(highest), pageSize);
    }
    int length = page.order(ByteOrder.LITTLE_ENDIAN).getInt();
    ByteBuffer levels = page.slice(page.position(), length);
    page.position(page.position() + length);
    return runs(levels, highest, areDefinitions);
  }

  /** A page with no nulls, which is the usual one, needs no definitions. */
  private int[] runs(ByteBuffer levels, int highest, boolean areDefinitions) throws IOException {
    return highest == 0 || (areDefinitions && HybridRuns.isOneRun(levels, highest, pageSize))
        ? NO_LEVELS
        : HybridRuns.decode(levels, BytesUtils.getWidthFromMaxInt(highest), pageSize);
  }

  private void decodeValues(ByteBuffer bytes, Encoding encoding) throws IOException {
    pageValueCount = present(0, pageSize);
    decodePresent(bytes, encoding, pageValueCount);
    if (descriptor.getPath().length == 1
        && descriptor.getMaxRepetitionLevel() == 0
        && decoder.type().layout() != Layout.BYTES
        && pageValueCount > 0
        && pageValueCount < pageSize) {
      spreadOverRows();
    }
  }

  /**
   * Numbers that are inside nothing need no assembly: their page becomes one value for each row. A
   * null holds its neighbour's.
   */
  private void spreadOverRows() {
    int[] levels = pageDefinitions;
    int[] ids = pageIds == null ? Batch.allRows(pageValueCount) : pageIds;
    int[] idOfRow = new int[pageSize];
    int last = pageValueCount - 1;
    for (int row = 0, next = 0; row < idOfRow.length; row++) {
      idOfRow[row] = ids[Math.min(next, last)];
      next += levels[row];
    }
    pageValues = pageValues.take(idOfRow, pageSize);
    for (int row = 0; row < idOfRow.length; row++) {
      if (levels[row] == 0) {
        pageValues.setNull(row);
      }
    }
    pageIds = null;
    pageDefinitions = NO_LEVELS;
    pageValueCount = pageSize;
  }

  private void decodePresent(ByteBuffer bytes, Encoding encoding, int count) throws IOException {
    if (count > 0 && encoding.usesDictionary()) {
      pageValues = requireNonNull(dictionary, "a page refers to a dictionary that is missing");
      pageIds = HybridRuns.decode(bytes, bytes.get(), count);
      return;
    }
    pageIds = null;
    if (count == 0 || encoding == Encoding.PLAIN) {
      pageValues = decoder.plain(bytes, count);
    } else {
      ValuesReader reader = encoding.getValuesReader(descriptor, ValuesType.VALUES);
      reader.initFromPage(count, ByteBufferInputStream.wrap(bytes));
      pageValues = decoder.from(reader, count);
    }
  }

  static ByteBuffer buffer(BytesInput input) throws IOException {
    return input.toInputStream().slice((int) input.size());
  }
}
