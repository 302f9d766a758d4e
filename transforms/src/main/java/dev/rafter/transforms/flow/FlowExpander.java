package dev.rafter.transforms.flow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.BatchCoder;
import dev.rafter.sdk.type.DataType;
import dev.rafter.transforms.operator.Operator;
import dev.rafter.transforms.operator.Tuning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.options.ExperimentalOptions;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/** Adds flows to a pipeline: one ParDo for each stage, and one shuffle between stages. */
public final class FlowExpander {
  private static final int LONGEST_NAME = 80;

  private final Pipeline pipeline;
  private final Tuning tuning;
  private final Coder<KV<Integer, byte[]>> bucketCoder;
  private final @Nullable String problemFolder;

  /** Stages that start alike, such as a sort and its sample, share their shuffle. */
  private final Map<List<?>, Units<?>> shuffles = new HashMap<>();

  private final Map<String, PCollectionView<Iterable<Batch>>> views = new HashMap<>();
  private final Map<Forks.Stage, PCollection<?>> forked = new HashMap<>();
  private Forks forks = new Forks(List.of());
  private final Set<Integer> stageNumbers = new HashSet<>();
  private int steps;
  private boolean watched;
  private @Nullable ErrorHandler<BadRecord, ?> deadLetters;

  /** With no {@code problemFolder}, unreadable input is logged by the workers. */
  public FlowExpander(Pipeline pipeline, Tuning tuning, @Nullable String problemFolder) {
    this.pipeline = pipeline;
    this.tuning = tuning;
    this.bucketCoder =
        KvCoder.of(
            VarIntCoder.of(),
            ExperimentalOptions.hasExperiment(pipeline.getOptions(), HandOverCoder.EXPERIMENT)
                ? new HandOverCoder()
                : ByteArrayCoder.of());
    this.problemFolder = problemFolder;
  }

  /** Has the stages send {@code handler}, if there is one, the records that they cannot read. */
  @CanIgnoreReturnValue
  public FlowExpander sendingDeadLettersTo(@Nullable ErrorHandler<BadRecord, ?> handler) {
    deadLetters = handler;
    return this;
  }

  /** Has every task report its work in the folder, and stop if the job is cancelled there. */
  public void watch() {
    watched = true;
  }

  /** The stages so far, as {@link Reports#stages} numbers them. */
  public Set<Integer> stages() {
    return stageNumbers;
  }

  @CanIgnoreReturnValue
  public PCollection<Batch> expand(Flow flow) {
    return expand(List.of(flow)).get(0);
  }

  /** Flows that are given together read what they share once. */
  @CanIgnoreReturnValue
  public List<PCollection<Batch>> expand(List<Flow> flows) {
    forks = new Forks(deadLetters == null ? flows : List.of());
    return flows.stream()
        .map(flow -> batches(new Forks.Result(flow), flow, Outlet.batches()))
        .toList();
  }

  private PCollection<Batch> batches(Forks.Purpose purpose, Flow flow, Outlet<Batch> outlet) {
    return expand(
        purpose,
        flow,
        new FlowWindows(pipeline, flow, this::name),
        outlet,
        BatchCoder.of(),
        List.of());
  }

  private <O> PCollection<O> expand(
      Forks.Purpose purpose,
      Flow flow,
      FlowWindows windows,
      Outlet<O> outlet,
      Coder<O> coder,
      List<Broadcast> forOutlet) {
    List<PCollection<O>> outputs = new ArrayList<>();
    for (Branch branch : flow.branches()) {
      Forks.Stage stage = new Forks.Stage(purpose, outputs.size());
      outputs.add(
          forks.groupOf(stage).size() > 1
              ? fork(stage, windows)
              : stage(
                      units(branch.inputs(), branch.units(), windows),
                      branch.with(forOutlet, List.of(), List.of()),
                      outlet,
                      coder)
                  .setCoder(coder));
    }
    return outputs.size() == 1
        ? outputs.get(0)
        : PCollectionList.of(outputs).apply(name("Union"), Flatten.pCollections());
  }

  private record Units<T>(PCollection<T> elements, SerializableFunction<T, Unit> toUnit) {}

  private Units<?> units(List<Input> inputs, int count, FlowWindows windows) {
    if (inputs.get(0) instanceof Input.Given given) {
      windows.newRejects(given.rows()).ifPresent(this::expand);
      return new Units<>(
          windows.read(given.rows()),
          chunk ->
              new Unit(ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE), List.of(chunk)));
    }
    if (inputs.stream().allMatch(Input.Listed.class::isInstance)) {
      List<Unit> units =
          IntStream.range(0, count)
              .mapToObj(
                  number ->
                      new Unit(
                          number,
                          inputs.stream()
                              .map(input -> ((Input.Listed) input).share(number, count))
                              .toList()))
              .toList();
      return new Units<>(windows.read(units, SerializableCoder.of(Unit.class)), unit -> unit);
    }
    List<?> identity = List.of(inputs, windows.identity());
    Units<?> buckets = shuffles.get(identity);
    if (buckets == null) {
      buckets =
          inputs.stream()
                  .anyMatch(
                      input ->
                          input instanceof Input.Shuffled shuffled
                              && windows.merges(shuffled.source()))
              ? shuffle(
                  inputs.stream().map(input -> bySession(input, windows)).toList(),
                  key -> Arrays.hashCode(key) & Integer.MAX_VALUE)
              : shuffle(
                  inputs.stream().map(input -> keyed(input, count, windows)).toList(),
                  bucket -> bucket);
      shuffles.put(identity, buckets);
    }
    return buckets;
  }

  private <K> Units<?> shuffle(
      List<PCollection<KV<K, byte[]>>> inputs, SerializableFunction<K, Integer> toNumber) {
    if (inputs.size() == 1) {
      PCollection<KV<K, Iterable<byte[]>>> buckets =
          inputs.get(0).apply(name("Shuffle"), GroupByKey.create());
      return new Units<>(
          buckets, bucket -> new Unit(toNumber.apply(bucket.getKey()), List.of(bucket.getValue())));
    }
    List<TupleTag<byte[]>> tags =
        IntStream.range(0, inputs.size()).mapToObj(i -> new TupleTag<byte[]>("side" + i)).toList();
    KeyedPCollectionTuple<K> sides = KeyedPCollectionTuple.empty(pipeline);
    for (int i = 0; i < inputs.size(); i++) {
      sides = sides.and(tags.get(i), inputs.get(i));
    }
    return new Units<>(
        sides.apply(name("CoGroupByKey"), CoGroupByKey.create()),
        bucket ->
            new Unit(
                toNumber.apply(bucket.getKey()),
                tags.stream().map(bucket.getValue()::getAll).toList()));
  }

  /** A bucket holds unrelated keys, whose sessions must not merge. */
  private PCollection<KV<byte[], byte[]>> bySession(Input input, FlowWindows windows) {
    if (!(input instanceof Input.Shuffled shuffled) || !windows.merges(shuffled.source())) {
      throw RafterException.unsupported("a join of sessions with rows that were grouped before");
    }
    return expand(
        new Forks.Buckets(shuffled, 0),
        shuffled.source(),
        windows,
        Outlet.keys(shuffled.router().keys(), shuffled.source().types()),
        KvCoder.of(ByteArrayCoder.of(), ByteArrayCoder.of()),
        List.of());
  }

  /** For a side that is bucketed on disk, only the lists of its files cross the shuffle. */
  private PCollection<KV<Integer, byte[]>> keyed(Input input, int buckets, FlowWindows windows) {
    if (input instanceof Input.Shuffled shuffled) {
      return expand(
          new Forks.Buckets(shuffled, buckets),
          shuffled.source(),
          windows,
          Outlet.buckets(shuffled.router(), buckets, shuffled.source().types()),
          bucketCoder,
          shuffled.broadcasts());
    }
    List<? extends Work> work = ((Input.Listed) input).work();
    return windows.read(
        IntStream.range(0, work.size())
            .mapToObj(i -> KV.of(i % buckets, SerializableUtils.serializeToByteArray(work.get(i))))
            .toList(),
        KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()));
  }

  @SuppressWarnings("unchecked") // A purpose has one type of element.
  private <O> PCollection<O> fork(Forks.Stage stage, FlowWindows windows) {
    if (!forked.containsKey(stage)) {
      fork(units(stage.branch().inputs(), stage.branch().units(), windows), forks.groupOf(stage));
    }
    return (PCollection<O>) requireNonNull(forked.get(stage));
  }

  private <I> void fork(Units<I> input, List<Forks.Stage> stages) {
    List<Branch> branches = stages.stream().map(Forks.Stage::branch).toList();
    Map<String, PCollectionView<Iterable<Batch>>> used =
        views(branches.stream().flatMap(branch -> branch.broadcasts().stream()).toList());
    List<ForkFn.Prong<?>> prongs = new ArrayList<>();
    for (Forks.Stage stage : stages) {
      prongs.add(prong(stage, "output " + prongs.size()));
    }
    String name = stageName(branches.stream().flatMap(branch -> branch.names().stream()).toList());
    List<Reporter> reporters =
        Stream.generate(() -> new Reporter(problemFolder, ++steps, watched))
            .limit(2L * stages.size())
            .toList();
    stageNumbers.add(reporters.get(0).stage());
    PCollectionTuple outputs =
        input.elements.apply(
            name,
            ParDo.of(
                    new ForkFn<I, Batch>(
                        new Workplace<>(input.toUnit, used, tuning),
                        branches.get(0).feed().start(),
                        prongs,
                        reporters))
                .withSideInputs(used.values())
                .withOutputTags(
                    new TupleTag<>("output 0"),
                    TupleTagList.of(
                        prongs.stream().skip(1).<TupleTag<?>>map(ForkFn.Prong::tag).toList())));
    for (int i = 0; i < stages.size(); i++) {
      String tag = prongs.get(i).tag().getId();
      forked.put(
          stages.get(i),
          stages.get(i).purpose() instanceof Forks.Buckets
              ? outputs.<KV<Integer, byte[]>>get(tag).setCoder(bucketCoder)
              : outputs.<Batch>get(tag).setCoder(BatchCoder.of()));
    }
  }

  private static ForkFn.Prong<?> prong(Forks.Stage stage, String tag) {
    List<Operator> operators = stage.branch().feed().operators();
    List<DataType> types = stage.flow().types();
    return stage.purpose() instanceof Forks.Buckets buckets
        ? new ForkFn.Prong<>(
            operators,
            Outlet.buckets(buckets.shuffle().router(), buckets.count(), types),
            new TupleTag<>(tag))
        : new ForkFn.Prong<>(
            operators,
            stage.purpose() instanceof Forks.Side ? Outlet.sideInput(types) : Outlet.batches(),
            new TupleTag<>(tag));
  }

  private Map<String, PCollectionView<Iterable<Batch>>> views(List<Broadcast> broadcasts) {
    Map<String, PCollectionView<Iterable<Batch>>> used = new HashMap<>();
    for (Broadcast broadcast : broadcasts) {
      if (!views.containsKey(broadcast.id())) {
        views.put(
            broadcast.id(),
            batches(
                    new Forks.Side(broadcast),
                    broadcast.flow(),
                    Outlet.sideInput(broadcast.flow().types()))
                .apply(name("Broadcast"), View.asIterable()));
      }
      used.put(broadcast.id(), requireNonNull(views.get(broadcast.id())));
    }
    return used;
  }

  private String stageName(List<String> names) {
    String aliases = names.stream().distinct().collect(joining(", ")).replace('/', '_');
    return name(aliases.isEmpty() ? "Stage" : Ascii.truncate(aliases, LONGEST_NAME, "..."));
  }

  private <I, O> PCollection<O> stage(
      Units<I> input, Branch branch, Outlet<O> outlet, Coder<O> coder) {
    Map<String, PCollectionView<Iterable<Batch>>> used = views(branch.broadcasts());
    String name = stageName(branch.names());
    StageFn<I, O> stage =
        new StageFn<>(
            new Workplace<>(input.toUnit, used, tuning),
            branch.feed(),
            outlet,
            new Reporter(problemFolder, steps, watched));
    stageNumbers.add(steps);
    stage.describe(branch.steps().stream().map(Step::text).toList(), deadLetters != null);
    ParDo.SingleOutput<I, O> parDo = ParDo.of(stage).withSideInputs(used.values());
    return deadLetters == null
        ? input.elements.apply(name, parDo)
        : DeadLetters.apply(input.elements, name, parDo, coder, deadLetters);
  }

  private String name(String what) {
    return ++steps + " " + what;
  }
}
