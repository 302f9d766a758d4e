package dev.rafter.hive.function;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import dev.rafter.planner.function.SqlName;
import dev.rafter.planner.plan.SeesNulls;
import dev.rafter.sdk.type.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions over JSON text. */
public final class JsonFunctions {
  private static final Pattern KEY = Pattern.compile("([\\w\\-:\\s]+).*");
  private static final Pattern INDEX = Pattern.compile("\\[(\\d{1,9}|\\*)]");
  private static final CompiledTexts<List<Step>> PATHS = new CompiledTexts<>(JsonFunctions::steps);

  private JsonFunctions() {}

  /** Made on first use, as a mapper is slow to load. */
  private static final class Parser {
    static final ObjectMapper JSON =
        JsonMapper.builder()
            .enable(
                JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .build();
  }

  /**
   * What stands between two dots of a path. Only the first may lack a key; an index of -1 is a
   * star.
   */
  private record Step(@Nullable String key, List<Integer> indexes) {}

  /** None if the path is malformed. */
  private static List<Step> steps(Bytes path) {
    String text = path.toString().replaceFirst("^\\$\\.\\[", "\\$[");
    List<Step> steps = new ArrayList<>();
    for (String part : Splitter.on('.').split(text)) {
      Matcher key = KEY.matcher(part);
      if (steps.isEmpty() ? !part.equals("$") && !part.startsWith("$[") : !key.matches()) {
        return List.of();
      }
      steps.add(
          new Step(
              steps.isEmpty() ? null : key.group(1),
              INDEX
                  .matcher(part)
                  .results()
                  .map(index -> index.group(1).equals("*") ? -1 : Integer.parseInt(index.group(1)))
                  .toList()));
    }
    return steps;
  }

  private static JsonNode parse(@Nullable Bytes json) {
    try {
      return json == null
          ? MissingNode.getInstance()
          : Parser.JSON.readTree(json.array(), json.start(), json.length());
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }

  private static @Nullable Bytes text(JsonNode node) {
    return node.isMissingNode() || node.isNull()
        ? null
        : Bytes.of(node.isValueNode() ? node.asText() : node.toString());
  }

  @SqlName("get_json_object")
  public static @Nullable Bytes getJsonObject(Bytes json, Bytes path) {
    List<Step> steps = PATHS.get(path);
    JsonNode node = parse(json);
    if (steps.isEmpty()
        || !node.isContainerNode()
        || (path.length() > 1 && node.isArray() == steps.get(0).indexes.isEmpty())) {
      return null;
    }
    for (Step step : steps) {
      node = elements(step.key == null ? node : member(node, step.key), step.indexes);
    }
    return text(node);
  }

  /** Of an array, the members of its elements. */
  private static JsonNode member(JsonNode node, String name) {
    if (!node.isArray()) {
      return node.path(name);
    }
    List<JsonNode> found =
        Streams.stream(node)
            .map(element -> element.path(name))
            .filter(value -> !value.isMissingNode() && !value.isNull())
            .flatMap(value -> value.isArray() ? Streams.stream(value) : Stream.of(value))
            .toList();
    return found.isEmpty()
        ? MissingNode.getInstance()
        : Parser.JSON.createArrayNode().addAll(found);
  }

  /** One element that is found stands for itself, and several for an array. */
  private static JsonNode elements(JsonNode node, List<Integer> indexes) {
    List<JsonNode> found = List.of(node);
    for (int index : indexes) {
      found =
          found.stream()
              .filter(JsonNode::isArray)
              .flatMap(
                  array -> index < 0 ? Streams.stream(array) : Stream.ofNullable(array.get(index)))
              .toList();
    }
    return found.isEmpty()
        ? MissingNode.getInstance()
        : found.size() == 1 ? found.get(0) : Parser.JSON.createArrayNode().addAll(found);
  }

  /** The one row of json_tuple. */
  @SeesNulls
  public static List<List<@Nullable Object>> tuple(@Nullable Bytes json, @Nullable Object... keys) {
    JsonNode object = parse(json);
    List<@Nullable Object> members = new ArrayList<>(keys.length);
    for (Object key : keys) {
      members.add(key == null ? null : text(object.path(key.toString())));
    }
    return List.of(members);
  }
}
