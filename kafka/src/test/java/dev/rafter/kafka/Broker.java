package dev.rafter.kafka;

import dev.rafter.transforms.store.Topic;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.junit.rules.TemporaryFolder;

/** A real Kafka broker on loopback. */
final class Broker extends TemporaryFolder {
  private KafkaRaftServer server;
  private String address;
  private final Properties properties = new Properties();

  String address() {
    return address;
  }

  String location(String topic) {
    return "kafka://" + address + "/" + topic;
  }

  @Override
  protected void before() throws Throwable {
    super.before();
    String controller;
    try (ServerSocket first = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        ServerSocket second = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = "127.0.0.1:" + first.getLocalPort();
      controller = "127.0.0.1:" + second.getLocalPort();
    }
    String text =
        """
        process.roles=broker,controller
        node.id=1
        controller.quorum.voters=1@%1$s
        controller.listener.names=CONTROLLER
        listeners=PLAINTEXT://%2$s,CONTROLLER://%1$s
        log.dirs=%3$s
        log.cleaner.enable=false
        offsets.topic.replication.factor=1
        offsets.topic.num.partitions=1
        transaction.state.log.replication.factor=1
        transaction.state.log.min.isr=1
        transaction.state.log.num.partitions=1
        """
            .formatted(controller, address, newFolder());
    Path file = Files.writeString(newFile().toPath(), text);
    StorageTool.execute(
        new String[] {
          "format", "-t", Uuid.randomUuid().toString().replace('-', 'A'), "-c", file.toString()
        },
        new PrintStream(OutputStream.nullOutputStream()));
    properties.load(new StringReader(text));
    start();
  }

  void start() {
    server = new KafkaRaftServer(KafkaConfig.fromProps(properties), Time.SYSTEM);
    server.startup();
  }

  void stop() {
    server.shutdown();
    server.awaitShutdown();
  }

  @Override
  protected void after() {
    stop();
    super.after();
  }

  void create(String topic, int partitions) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
      admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all().get();
      while (Topic.at(location(topic)).partitions().size() < partitions) {
        Thread.sleep(10);
      }
    }
  }

  /** As retention does. */
  void expire(String topic, long before) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
      admin
          .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(before)))
          .all()
          .get();
    }
  }

  /** Spreads the values over the partitions. */
  void send(String topic, String... values) throws Exception {
    try (var producer =
        new KafkaProducer<>(
            Map.<String, Object>of("bootstrap.servers", address),
            new StringSerializer(),
            new StringSerializer())) {
      for (int i = 0; i < values.length; i++) {
        producer
            .send(
                new ProducerRecord<>(
                    topic, i % producer.partitionsFor(topic).size(), null, values[i]))
            .get();
      }
    }
  }
}
