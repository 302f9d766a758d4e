package dev.rafter.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.sdk.RafterException;
import dev.rafter.transforms.store.Topic;
import java.io.Closeable;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * A topic, through Kafka's own client. KafkaIO's reader cannot be given a range of offsets, which a
 * restart must read again exactly, and Spark's streaming does not run its splittable form.
 */
public record KafkaTopic(String servers, String name) implements Topic {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** Found as a service. */
  public static final class Client implements Topic.Client {
    @Override
    public Topic open(String servers, String name) {
      return new KafkaTopic(servers, name);
    }
  }

  @Override
  public List<Partition> partitions() {
    return attempt(
        "list",
        Connections.CONSUMERS,
        consumer -> {
          List<TopicPartition> partitions =
              consumer.partitionsFor(name).stream()
                  .map(info -> new TopicPartition(name, info.partition()))
                  .toList();
          Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions);
          return consumer.endOffsets(partitions).entrySet().stream()
              .map(
                  end ->
                      new Partition(
                          end.getKey().partition(),
                          requireNonNull(starts.get(end.getKey())),
                          end.getValue()))
              .toList();
        });
  }

  @Override
  public void read(Partition range, Predicate<byte[]> values) {
    TopicPartition partition = new TopicPartition(name, range.number());
    attempt(
        "read",
        Connections.CONSUMERS,
        consumer -> {
          consumer.assign(List.of(partition));
          consumer.seek(partition, range.start());
          Stopwatch stalled = Stopwatch.createStarted();
          // The position also passes over transaction marks, which are offsets with no message.
          for (boolean wanted = true; wanted && consumer.position(partition) < range.end(); ) {
            long before = consumer.position(partition);
            for (ConsumerRecord<byte[], byte[]> message : consumer.poll(POLL)) {
              wanted =
                  wanted
                      && (message.offset() >= range.end()
                          || message.value() == null
                          || values.test(message.value()));
            }
            if (consumer.position(partition) > before) {
              stalled.reset().start();
            } else if (stalled.elapsed().compareTo(PATIENCE) > 0) {
              throw new TimeoutException("offset " + before + " did not come within a minute");
            }
          }
          consumer.unsubscribe();
          return true;
        });
  }

  @Override
  public void write(Iterator<byte[]> values) {
    attempt(
        "write to",
        Connections.PRODUCERS,
        producer -> {
          producer.beginTransaction();
          // A message that fails makes the commit fail.
          values.forEachRemaining(
              value -> {
                var unused = producer.send(new ProducerRecord<>(name, value));
              });
          producer.commitTransaction();
          return true;
        });
  }

  @CanIgnoreReturnValue
  private <C extends Closeable, T> T attempt(
      String verb, Connections<C> connections, Function<C, T> work) {
    try {
      return connections.use(servers, work);
    } catch (KafkaException e) {
      throw RafterException.cannot(verb + " the topic " + name + " at " + servers, e);
    }
  }
}
