package dev.rafter.transforms.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.Suggestions;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Kind;
import dev.rafter.transforms.format.avro.AvroReader;
import dev.rafter.transforms.format.avro.AvroSink;
import dev.rafter.transforms.format.avro.AvroTypes;
import dev.rafter.transforms.format.orc.OrcReader;
import dev.rafter.transforms.format.orc.OrcSink;
import dev.rafter.transforms.format.parquet.ParquetReader;
import dev.rafter.transforms.format.parquet.ParquetSink;
import dev.rafter.transforms.format.text.CsvLines;
import dev.rafter.transforms.format.text.DelimitedDecoder;
import dev.rafter.transforms.format.text.HiveText;
import dev.rafter.transforms.format.text.JsonDecoder;
import dev.rafter.transforms.format.text.JsonText;
import dev.rafter.transforms.format.text.LineDecoder;
import dev.rafter.transforms.format.text.LineEncoder;
import dev.rafter.transforms.format.text.RegexDecoder;
import dev.rafter.transforms.format.text.SequenceFileReader;
import dev.rafter.transforms.format.text.TextReader;
import dev.rafter.transforms.format.text.TextSink;
import dev.rafter.transforms.store.Store;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.beam.sdk.io.Compression;
import org.apache.beam.sdk.io.FileIO;
import org.jspecify.annotations.Nullable;

/** Chooses the reader and the sink for a table's serde. */
public final class TableFormats {
  public static final String AVRO_SCHEMA_URL = "avro.schema.url";

  private static final String CSV_SERDE = "org.apache.hadoop.hive.serde2.OpenCSVSerde";

  private enum Serde {
    DELIMITED,
    CSV,
    JSON,
    REGEX,
    PARQUET,
    ORC,
    AVRO,
    FOREIGN
  }

  private static final String RECORD_DELIMITER = "textinputformat.record.delimiter";
  private static final String BY_POSITION = "parquet.column.index.access";

  private static final Map<String, Serde> SERDES =
      Map.ofEntries(
          Map.entry(Format.DELIMITED_SERDE, Serde.DELIMITED),
          Map.entry(CSV_SERDE, Serde.CSV),
          Map.entry(Format.JSON.serde(), Serde.JSON),
          Map.entry("org.apache.hive.hcatalog.data.JsonSerDe", Serde.JSON),
          Map.entry("org.apache.hadoop.hive.serde2.RegexSerDe", Serde.REGEX),
          Map.entry("org.apache.hadoop.hive.contrib.serde2.RegexSerDe", Serde.REGEX),
          Map.entry(Format.PARQUET.serde(), Serde.PARQUET),
          Map.entry(Format.ORC.serde(), Serde.ORC),
          Map.entry(Format.AVRO.serde(), Serde.AVRO));

  private final Format format;
  private final Serde serde;
  private final Settings properties = new Settings();

  private final @Nullable Supplier<ForeignSerde> foreign;

  /** A sink, and the ending of its files' names. */
  public record Output(FileIO.Sink<Batch> sink, String extension) {}

  /** Refuses a format that Rafter does not know. */
  public TableFormats(Format format, Map<String, String> tableProperties) {
    this(format, tableProperties, List.of(), null);
  }

  /** With {@code others} given, it has them read and write what Rafter's own formats cannot. */
  public TableFormats(
      Format format,
      Map<String, String> tableProperties,
      List<Field> fields,
      ForeignSerde.@Nullable Finder others) {
    this.format = format;
    format.properties().forEach(properties::set);
    tableProperties.forEach(properties::set);
    if (properties.get(RECORD_DELIMITER).isPresent()) {
      throw RafterException.unsupported(RECORD_DELIMITER);
    }
    this.foreign =
        others == null
            ? null
            : Suppliers.memoize(() -> others.find(format, tableProperties, fields));
    Optional<String> refusal = refusal(format, properties, fields);
    if (refusal.isPresent() && others == null) {
      throw new RafterException(refusal.get());
    }
    this.serde = refusal.isPresent() ? Serde.FOREIGN : requireNonNull(SERDES.get(format.serde()));
  }

  /** Why Rafter's own formats will not do. */
  private static Optional<String> refusal(Format format, Settings properties, List<Field> fields) {
    Serde known = SERDES.get(format.serde());
    if (known == null) {
      return Optional.of(
          "the serde "
              + format.serde()
              + " is not supported"
              + Suggestions.didYouMean(format.serde(), SERDES.keySet()));
    }
    boolean hasLines = known != Serde.PARQUET && known != Serde.ORC && known != Serde.AVRO;
    if (hasLines
        && !Set.of(Format.TEXT.inputFormat(), Format.SEQUENCE_FILE.inputFormat())
            .contains(format.inputFormat())) {
      return Optional.of("the input format " + format.inputFormat() + " is not supported");
    }
    if (known == Serde.DELIMITED
        && properties.flag("serialization.last.column.takes.rest", false)) {
      return Optional.of("serialization.last.column.takes.rest is not supported");
    }
    if ((known == Serde.DELIMITED || known == Serde.JSON)
        && properties.get("timestamp.formats").isPresent()) {
      return Optional.of("timestamp.formats is not supported");
    }
    return Field.types(fields).stream()
        .filter(type -> type.holds(Kind::isHiveOnly))
        .findFirst()
        .map(type -> "a stored column of type " + type + " is not supported");
  }

  private ForeignSerde foreign() {
    return requireNonNull(foreign).get();
  }

  private boolean isText() {
    return format.inputFormat().equals(Format.TEXT.inputFormat());
  }

  /** Whether every column is a string, whatever its declared type. */
  public static boolean holdsOnlyStrings(Format format) {
    return format.serde().equals(CSV_SERDE);
  }

  private boolean isSequenceFile() {
    return format.inputFormat().equals(Format.SEQUENCE_FILE.inputFormat());
  }

  /** {@code settings} are the session's. */
  public FormatReader reader(Settings settings) {
    if (isText() && settings.get(RECORD_DELIMITER).isPresent()) {
      throw RafterException.unsupported(RECORD_DELIMITER);
    }
    if (serde == Serde.PARQUET && option(BY_POSITION, settings, "false").equals("TRUE")) {
      throw RafterException.unsupported(BY_POSITION);
    }
    return switch (serde) {
      case PARQUET -> new ParquetReader();
      case ORC -> new OrcReader(settings.flag("orc.force.positional.evolution", true));
      case AVRO -> new AvroReader(avroSchema());
      case DELIMITED -> lines(new DelimitedDecoder(HiveText.of(properties)));
      case CSV -> lines(CsvLines.of(properties));
      case JSON -> lines(new JsonDecoder());
      case REGEX -> lines(RegexDecoder.of(properties));
      case FOREIGN -> isText() ? lines(foreign()) : foreign().reader();
    };
  }

  private FormatReader lines(LineDecoder decoder) {
    return isSequenceFile()
        ? new SequenceFileReader(decoder)
        : new TextReader(decoder, lineCount("header"), lineCount("footer"), charset());
  }

  /** {@code settings} are the session's, which decide on compression. */
  public Output output(List<Field> fields, Settings settings) {
    return switch (serde) {
      case PARQUET ->
          new Output(
              new ParquetSink(fields, option("parquet.compression", settings, "SNAPPY")), "");
      case ORC -> new Output(new OrcSink(fields, option("orc.compress", settings, "ZLIB")), "");
      case AVRO -> new Output(new AvroSink(fields, avroSchema()), "");
      case DELIMITED -> lines(HiveText.of(properties), fields, settings);
      case CSV -> lines(CsvLines.of(properties), fields, settings);
      case JSON -> lines(JsonText.LINES, fields, settings);
      case REGEX -> throw RafterException.unsupported("writing with RegexSerDe");
      case FOREIGN ->
          isText() ? lines(foreign(), fields, settings) : new Output(foreign().sink(), "");
    };
  }

  private Output lines(LineEncoder encoder, List<Field> fields, Settings settings) {
    if (isSequenceFile() && foreign != null) {
      return new Output(foreign().sink(), "");
    }
    if (isSequenceFile()) {
      throw RafterException.unsupported("writing a SequenceFile");
    }
    Compression compression =
        settings.flag("hive.exec.compress.output", false)
            ? compression(settings)
            : Compression.UNCOMPRESSED;
    return new Output(
        new TextSink(
            encoder, fields, compression, charset(), lineCount("header"), lineCount("footer")),
        compression.getSuggestedSuffix());
  }

  /** The columns that the serde's properties declare, in place of a column list. */
  public Optional<List<Field>> declaredFields() {
    if (serde == Serde.FOREIGN) {
      return Optional.of(foreign().fields());
    }
    return serde != Serde.AVRO || avroSchema().isEmpty()
        ? Optional.empty()
        : Optional.of(AvroTypes.fieldsOf(avroSchema()));
  }

  private String avroSchema() {
    return properties
        .get("avro.schema.literal")
        .or(
            () ->
                properties
                    .get(AVRO_SCHEMA_URL)
                    .map(Locations::normalize)
                    .map(path -> new String(Store.of(path).read(path), UTF_8)))
        .orElse("");
  }

  private static Compression compression(Settings settings) {
    String codec =
        settings
            .get("mapreduce.output.fileoutputformat.compress.codec")
            .orElse(settings.text("mapred.output.compression.codec", "DefaultCodec"));
    return compression(codec);
  }

  /** {@code codec} is the name of one of Hadoop's classes. */
  public static Compression compression(String codec) {
    return switch (codec.substring(codec.lastIndexOf('.') + 1)) {
      case "DefaultCodec", "DeflateCodec" -> Compression.DEFLATE;
      case "GzipCodec" -> Compression.GZIP;
      case "BZip2Codec" -> Compression.BZIP2;
      case "ZStandardCodec" -> Compression.ZSTD;
      default -> throw RafterException.unsupported("writing text with " + codec);
    };
  }

  private String option(String key, Settings settings, String otherwise) {
    return properties
        .get(key)
        .or(() -> properties.get(key.toUpperCase(Locale.ROOT)))
        .orElse(settings.text(key, otherwise))
        .toUpperCase(Locale.ROOT);
  }

  private int lineCount(String where) {
    return (int) properties.number("skip." + where + ".line.count", 0, 0, Integer.MAX_VALUE);
  }

  private String charset() {
    String name = properties.text("serialization.encoding", "UTF-8");
    try {
      return Charset.forName(name).name();
    } catch (IllegalArgumentException e) {
      throw new RafterException("serialization.encoding '" + name + "' is not a known encoding", e);
    }
  }
}
