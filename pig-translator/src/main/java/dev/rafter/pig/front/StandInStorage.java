package dev.rafter.pig.front;

import dev.rafter.pig.script.Command;
import java.io.IOException;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.pig.Expression;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadMetadata;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceStatistics;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.ObjectSerializer;

/**
 * The one loader and storer that Pig's parser sees. Pig's own would start Hadoop to look at files.
 * Its first argument is the number of the {@link Command} that it stands for. It never runs.
 */
@SuppressWarnings("rawtypes")
public class StandInStorage extends LoadFunc implements StoreFuncInterface {
  public StandInStorage(String number) {}

  /** Also tells Pig the schema of a table or collection. */
  public static final class WithSchema extends StandInStorage implements LoadMetadata {
    private final String schema;

    public WithSchema(String number, String schema) {
      super(number);
      this.schema = schema;
    }

    @Override
    public ResourceSchema getSchema(String location, Job job) throws IOException {
      return (ResourceSchema) ObjectSerializer.deserialize(schema);
    }

    @Override
    public ResourceStatistics getStatistics(String location, Job job) {
      throw neverRuns();
    }

    @Override
    public String[] getPartitionKeys(String location, Job job) {
      throw neverRuns();
    }

    @Override
    public void setPartitionFilter(Expression filter) {}
  }

  @Override
  public void setLocation(String location, Job job) {}

  @Override
  public InputFormat getInputFormat() {
    throw neverRuns();
  }

  @Override
  public void prepareToRead(RecordReader reader, PigSplit split) {}

  @Override
  public Tuple getNext() {
    throw neverRuns();
  }

  @Override
  public String relToAbsPathForStoreLocation(String location, org.apache.hadoop.fs.Path folder) {
    return location;
  }

  @Override
  public OutputFormat getOutputFormat() {
    throw neverRuns();
  }

  @Override
  public void setStoreLocation(String location, Job job) {}

  @Override
  public void checkSchema(ResourceSchema schema) {}

  @Override
  public void prepareToWrite(RecordWriter writer) {}

  @Override
  public void putNext(Tuple tuple) {
    throw neverRuns();
  }

  @Override
  public void setStoreFuncUDFContextSignature(String signature) {}

  @Override
  public void cleanupOnFailure(String location, Job job) {}

  @Override
  public void cleanupOnSuccess(String location, Job job) {}

  private static UnsupportedOperationException neverRuns() {
    return new UnsupportedOperationException("Pig's executor never runs");
  }
}
