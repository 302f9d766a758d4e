package dev.rafter.catalog;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.table.Database;
import dev.rafter.sdk.table.FunctionDescription;
import dev.rafter.sdk.table.PartitionNames;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.table.TableName;
import dev.rafter.sdk.table.TablePartition;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;

/** A Hive metastore, over plain Thrift. */
public final class MetastoreCatalog implements Catalog {
  private static final int PARTITIONS_PER_CALL = 300;
  private static final int CONNECT_MILLIS = 10_000;
  private static final int ANSWER_MILLIS = 600_000;

  private final String address;
  private final TSocket socket;
  private final ThriftHiveMetastore.Client client;

  private MetastoreCatalog(String address, TSocket socket) {
    this.address = address;
    this.socket = socket;
    this.client = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
  }

  /**
   * Connects to the first that answers of {@code thrift://host:port} addresses, separated by
   * commas.
   */
  public static MetastoreCatalog connect(String addresses) {
    Exception failure = new IOException("no address is given");
    for (String address : Splitter.on(',').trimResults().omitEmptyStrings().split(addresses)) {
      try {
        URI uri = new URI(address);
        if (!"thrift".equals(uri.getScheme()) || uri.getHost() == null || uri.getPort() < 0) {
          throw new URISyntaxException(address, "expected thrift://host:port");
        }
        TSocket socket = new TSocket(uri.getHost(), uri.getPort());
        socket.setConnectTimeout(CONNECT_MILLIS);
        socket.setSocketTimeout(ANSWER_MILLIS);
        socket.open();
        return new MetastoreCatalog(address, socket);
      } catch (TException | URISyntaxException e) {
        failure = e;
      }
    }
    throw RafterException.cannot("reach the metastore at " + addresses, failure);
  }

  @Override
  public List<String> databases() {
    return ask(client::get_all_databases).stream().sorted().toList();
  }

  @Override
  public Optional<Database> database(String name) {
    return find(() -> client.get_database(name))
        .map(
            found ->
                new Database(
                    name,
                    MetastoreRecords.plain(found.getLocationUri()),
                    Strings.nullToEmpty(found.getDescription())));
  }

  @Override
  public void createDatabase(Database database) {
    tell(
        () ->
            client.create_database(
                new org.apache.hadoop.hive.metastore.api.Database(
                    database.name(),
                    database.comment(),
                    MetastoreRecords.qualified(database.location()),
                    Map.of())));
  }

  @Override
  public void dropDatabase(String name) {
    tell(() -> client.drop_database(name, false, false));
  }

  @Override
  public List<String> tables(String database) {
    return ask(() -> client.get_all_tables(database)).stream().sorted().toList();
  }

  @Override
  public Optional<TableDescription> table(TableName name) {
    return find(() -> record(name)).map(MetastoreRecords::read);
  }

  private Table record(TableName name) throws TException {
    GetTableRequest request = new GetTableRequest(name.database(), name.table());
    // Without this the server hides transactional tables, which Rafter would rather refuse by name.
    request.setCapabilities(new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
    return client.get_table_req(request).getTable();
  }

  @Override
  public void createTable(TableDescription table) {
    Table record = MetastoreRecords.write(table, new Table());
    record.setOwner(System.getProperty("user.name"));
    tell(() -> client.create_table(record));
  }

  @Override
  public void alterTable(TableName name, TableDescription table) {
    tell(
        () ->
            client.alter_table(
                name.database(), name.table(), MetastoreRecords.write(table, record(name))));
  }

  @Override
  public void dropTable(TableName name) {
    tell(() -> client.drop_table(name.database(), name.table(), false));
  }

  @Override
  public List<List<String>> partitionValues(TableDescription table) {
    return ask(
            () ->
                client.get_partition_names(
                    table.name().database(), table.name().table(), (short) -1))
        .stream()
        .sorted()
        .map(PartitionNames::values)
        .toList();
  }

  @Override
  public List<TablePartition> partitions(TableDescription table, List<List<String>> values) {
    return records(table, values).stream().map(MetastoreRecords::read).toList();
  }

  private List<Partition> records(TableDescription table, List<List<String>> values) {
    List<Partition> records = new ArrayList<>();
    for (List<String> names :
        Lists.partition(
            values.stream().map(partition -> Catalog.partitionName(table, partition)).toList(),
            PARTITIONS_PER_CALL)) {
      records.addAll(
          ask(
              () ->
                  client.get_partitions_by_names(
                      table.name().database(), table.name().table(), names)));
    }
    return records;
  }

  @Override
  public void putPartitions(TableDescription table, List<TablePartition> partitions) {
    TableName name = table.name();
    for (List<TablePartition> some : Lists.partition(partitions, PARTITIONS_PER_CALL)) {
      Map<List<String>, Partition> existing =
          Maps.uniqueIndex(
              records(table, some.stream().map(TablePartition::values).toList()),
              Partition::getValues);
      List<Partition> added = new ArrayList<>();
      List<Partition> altered = new ArrayList<>();
      for (TablePartition partition : some) {
        Partition record = existing.get(partition.values());
        (record == null ? added : altered)
            .add(
                MetastoreRecords.write(name, partition, record == null ? new Partition() : record));
      }
      if (!added.isEmpty()) {
        tell(() -> client.add_partitions(added));
      }
      if (!altered.isEmpty()) {
        tell(() -> client.alter_partitions(name.database(), name.table(), altered));
      }
    }
  }

  @Override
  public void dropPartitions(TableDescription table, List<List<String>> values) {
    for (Partition partition : records(table, values)) {
      tell(
          () ->
              client.drop_partition(
                  table.name().database(), table.name().table(), partition.getValues(), false));
    }
  }

  @Override
  public List<String> functions(String database) {
    return ask(() -> client.get_functions(database, "*")).stream().sorted().toList();
  }

  @Override
  public Optional<FunctionDescription> function(String database, String name) {
    return find(() -> client.get_function(database, name)).map(MetastoreRecords::read);
  }

  @Override
  public void createFunction(FunctionDescription function) {
    tell(() -> client.create_function(MetastoreRecords.write(function)));
  }

  @Override
  public void dropFunction(String database, String name) {
    tell(() -> client.drop_function(database, name));
  }

  @Override
  public void close() {
    socket.close();
  }

  private interface Question<T> {
    T ask() throws TException;
  }

  private interface Command {
    void run() throws TException;
  }

  private <T> T ask(Question<T> question) {
    try {
      return question.ask();
    } catch (TException e) {
      throw failure(e);
    }
  }

  private <T> Optional<T> find(Question<T> question) {
    try {
      return Optional.of(question.ask());
    } catch (NoSuchObjectException e) {
      return Optional.empty();
    } catch (TException e) {
      throw failure(e);
    }
  }

  private void tell(Command command) {
    try {
      command.run();
    } catch (TException e) {
      throw failure(e);
    }
  }

  private RafterException failure(TException cause) {
    RafterException failure = RafterException.cannot("use the metastore at " + address, cause);
    return cause instanceof TTransportException ? new LostConnection(failure) : failure;
  }
}
