package dev.rafter.transforms.format.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.common.io.BaseEncoding;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.BatchBuilder;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Kind;
import dev.rafter.sdk.type.Values;
import dev.rafter.transforms.format.ReadRequest;
import dev.rafter.transforms.operator.Problems;
import dev.rafter.transforms.operator.Task;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One JSON object on each line. Names match in any case; blank lines are passed over. */
public record JsonDecoder() implements LineDecoder {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  @Override
  public Batch decode(LineBlock lines, ReadRequest request, Task task) throws IOException {
    LineProblems problems = new LineProblems(lines, LineBlock.NONE, task);
    DataType rowType = DataType.struct(request.wanted());
    BatchBuilder rows = new BatchBuilder(Field.types(rowType.fields()));
    for (int i = 0; i < lines.count(); i++) {
      int line = i;
      Bytes text = lines.line(line);
      try (JsonParser json = JSON.createParser(text.array(), text.start(), text.length())) {
        if (json.nextToken() != null) {
          Object row =
              new Reader(json, (field, value) -> problems.unreadable(line, field, value))
                  .value(new Field("", rowType));
          if (row == null || json.nextToken() != null) {
            throw new JsonParseException(json, "a line must hold one object");
          }
          rows.addRow(Values.list(row));
        }
      } catch (JsonProcessingException e) {
        throw new IOException("bad JSON in " + lines.where(line) + ": " + e.getOriginalMessage());
      }
    }
    return rows.build();
  }

  private record Reader(JsonParser json, BiConsumer<Field, String> unreadable) {
    @Nullable Object value(Field field) throws IOException {
      JsonToken token = json.currentToken();
      DataType type = field.type();
      if (token == JsonToken.VALUE_NULL) {
        return null;
      }
      if (token.isScalarValue() && !type.kind().isNested()) {
        return scalar(json.getText(), field);
      }
      if (token == JsonToken.START_ARRAY && type.kind() == Kind.ARRAY) {
        List<@Nullable Object> elements = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
          elements.add(value(new Field(field.name(), type.element())));
        }
        return elements;
      }
      if (token == JsonToken.START_OBJECT && type.kind() == Kind.STRUCT) {
        return struct(type.fields());
      }
      if (token == JsonToken.START_OBJECT && type.kind() == Kind.MAP) {
        return map(field);
      }
      if (type.kind().isText()) {
        StringWriter text = new StringWriter();
        try (com.fasterxml.jackson.core.JsonGenerator copy = JSON.createGenerator(text)) {
          copy.copyCurrentStructure(json);
        }
        return scalar(text.toString(), field);
      }
      throw new JsonParseException(
          json,
          "found "
              + Problems.quote(json.getText())
              + " where "
              + (field.name().isEmpty() ? "an object" : field.name() + ", a " + type + ",")
              + " belongs");
    }

    private List<@Nullable Object> struct(List<Field> members) throws IOException {
      @Nullable Object[] values = new Object[members.size()];
      while (json.nextToken() != JsonToken.END_OBJECT) {
        int index = Field.indexOf(members, json.currentName());
        json.nextToken();
        if (index < 0) {
          json.skipChildren();
        } else {
          values[index] = value(members.get(index));
        }
      }
      return Values.listOf(values);
    }

    private List<Object> map(Field field) throws IOException {
      Map<@Nullable Object, Object> entries = new LinkedHashMap<>();
      while (json.nextToken() != JsonToken.END_OBJECT) {
        Object key = scalar(json.currentName(), new Field(field.name(), field.type().child(0)));
        json.nextToken();
        entries.put(key, Values.listOf(key, value(new Field(field.name(), field.type().child(1)))));
      }
      entries.remove(null);
      return new ArrayList<>(entries.values());
    }

    private @Nullable Object scalar(String text, Field field) {
      Object value =
          switch (field.type().kind()) {
            case BINARY ->
                BaseEncoding.base64().canDecode(text)
                    ? Bytes.of(BaseEncoding.base64().decode(text))
                    : null;
            case TIMESTAMP -> HiveScalars.timestamp(Bytes.of(text));
            default -> HiveScalars.parse(Bytes.of(text), field.type());
          };
      if (value == null) {
        unreadable.accept(field, text);
      }
      return value;
    }
  }
}
