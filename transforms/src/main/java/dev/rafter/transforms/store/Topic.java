package dev.rafter.transforms.store;

import com.google.common.base.Splitter;
import dev.rafter.sdk.RafterException;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/**
 * A message queue, at {@code kafka://host:port/name}. To a scan it is a folder with a file for each
 * partition, whose positions are offsets and whose lines are the messages' values.
 */
public interface Topic {
  /** The offsets that a partition holds: from {@code start}, up to but without {@code end}. */
  record Partition(int number, long start, long end) {}

  /** Connects to topics. The Kafka module provides it. */
  interface Client {
    Topic open(String servers, String name);
  }

  static boolean isAt(String location) {
    return location.startsWith("kafka://");
  }

  /** The topic at a location, or the one whose partition is there. */
  static Topic at(String location) {
    List<String> parts = Splitter.on('/').splitToList(location);
    if (parts.size() < 4 || parts.get(2).isEmpty() || parts.get(3).isEmpty()) {
      throw new RafterException("expected kafka://HOST:PORT/TOPIC, not " + location);
    }
    return ServiceLoader.load(Client.class, Topic.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new RafterException(location + " needs dev.rafter:rafter-kafka on the class path"))
        .open(parts.get(2), parts.get(3));
  }

  /** None if there is no such topic. */
  List<Partition> partitions();

  /**
   * Gives the values of the committed messages in a range, for as long as {@code values} returns
   * true. It fails if the topic no longer has them.
   */
  void read(Partition range, Predicate<byte[]> values);

  /** Sends all the values, or none. */
  void write(Iterator<byte[]> values);
}
