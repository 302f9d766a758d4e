package dev.rafter.planner.shell;

import com.google.common.primitives.Ints;
import dev.rafter.planner.lower.Lowering;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.Scan;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.plan.SourceSize;
import dev.rafter.planner.rule.Optimizer;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.BatchBuilder;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.flow.Flow;
import dev.rafter.transforms.flow.LocalRun;
import dev.rafter.transforms.flow.Work;
import dev.rafter.transforms.operator.Tuning;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/**
 * Finds a few input rows that show what each step of a script does. It reads the start of each
 * input, more of it while some step has no rows, and then drops all the rows that it can.
 */
public final class Examples {
  /** Of each input, at most so many rows are read. */
  public static final int MOST_READ = 100_000;

  private static final int FIRST_READ = 100;
  private static final int GROWTH = 10;
  private static final int SPLITS_READ = 4;
  private static final int WANTED = 2;
  private static final int MOST_SHOWN = 10;
  private static final int MOST_TRIALS = 400;

  /** A step with more rows than this could not bear more input. */
  private static final int MOST_COMPUTED = 200_000;

  /**
   * A step of the script.
   *
   * @param reduces the position of the step of which this one should have fewer rows, or -1
   */
  public record Subject(RelNode rows, int reduces) {}

  private record Outcome(long count, Batch first) {}

  private final Session session;
  private final List<Subject> subjects;
  private final Map<Source, Sample> samples = new LinkedHashMap<>();
  private final List<Flow> flows;
  private List<Outcome> outcomes = List.of();
  private int trials;

  private Examples(Session session, List<Subject> subjects) {
    this.session = session;
    this.subjects = subjects;
    this.flows =
        subjects.stream()
            .map(
                subject ->
                    Plans.replaceSources(
                        subject.rows, source -> samples.computeIfAbsent(source, Sample::new)))
            .map(
                plan ->
                    new Lowering(session.settings())
                        .lower(Optimizer.optimize(plan, session.settings())))
            .toList();
  }

  /** The example rows of each step. */
  public static List<Batch> of(List<Subject> subjects, Session session) {
    Examples examples = new Examples(session, subjects);
    try {
      examples.read();
      examples.shrink();
    } finally {
      session.warehouse().forgetListings();
    }
    return examples.outcomes.stream().map(Outcome::first).toList();
  }

  private void read() {
    for (int rows = FIRST_READ; rows <= MOST_READ; rows *= GROWTH) {
      boolean grew = false;
      for (Sample sample : samples.values()) {
        grew |= sample.read(rows, session.tuning());
      }
      outcomes = compute();
      LongSummaryStatistics counts =
          outcomes.stream().mapToLong(Outcome::count).summaryStatistics();
      if (!grew || counts.getMin() > 0 || counts.getMax() > MOST_COMPUTED) {
        return;
      }
    }
  }

  /** Drops ever smaller runs of each input's rows, as long as every step keeps its examples. */
  private void shrink() {
    int most = samples.values().stream().mapToInt(sample -> sample.rows.size()).max().orElse(0);
    for (int run = Integer.highestOneBit(most); run > 0; run /= 2) {
      for (Sample sample : samples.values()) {
        for (int end = sample.rows.size(); end > 0 && trials < MOST_TRIALS; end -= run) {
          tryWithout(sample, Math.max(0, end - run), end);
        }
      }
    }
  }

  private void tryWithout(Sample sample, int from, int to) {
    Batch before = sample.rows;
    int[] kept = IntStream.range(0, before.size()).filter(row -> row < from || row >= to).toArray();
    if (kept.length == 0) {
      return;
    }
    sample.rows = before.take(kept, kept.length);
    trials++;
    List<Outcome> tried = compute();
    if (IntStream.range(0, tried.size()).allMatch(step -> isAsGood(tried, step))) {
      outcomes = tried;
    } else {
      sample.rows = before;
    }
  }

  private boolean isAsGood(List<Outcome> tried, int step) {
    return tried.get(step).count >= Math.min(WANTED, outcomes.get(step).count)
        && (reduces(tried, step) || !reduces(outcomes, step));
  }

  private boolean reduces(List<Outcome> all, int step) {
    int input = subjects.get(step).reduces;
    return input >= 0 && all.get(step).count < all.get(input).count;
  }

  private List<Outcome> compute() {
    session.caller().checkNotCancelled();
    return flows.stream().map(this::compute).toList();
  }

  private Outcome compute(Flow flow) {
    BatchBuilder first = new BatchBuilder(flow.types());
    long[] count = {0};
    LocalRun.run(
        flow,
        session.tuning(),
        batch -> {
          if (count[0] < MOST_SHOWN) {
            first.add(batch.slice(0, (int) Math.min(batch.size(), MOST_SHOWN - count[0])));
          }
          count[0] += batch.size();
        });
    return new Outcome(count[0], first.build());
  }

  /** Some rows of an input. They may change between runs of one flow. */
  private static final class Sample implements Source {
    private final Source base;
    private Batch rows;

    Sample(Source base) {
      this.base = base;
      this.rows = Batch.empty(Field.types(base.fields()));
    }

    /** False if the input has no more than was read before. */
    boolean read(int most, Tuning usual) {
      Flow all =
          base.narrow(List.of())
              .flow(Ints.asList(Batch.allRows(fields().size())), List.of(), usual);
      int splits = Math.min(SPLITS_READ, Math.max(1, all.tasks()));
      BatchBuilder read = new BatchBuilder(all.types());
      all.sample(splits, usual.withBatchRows(most / splits), read::add);
      int before = rows.size();
      rows = read.build();
      return rows.size() > before;
    }

    @Override
    public String name() {
      return base.name();
    }

    @Override
    public List<Field> fields() {
      return base.fields();
    }

    @Override
    public SourceSize size() {
      return new SourceSize(FIRST_READ, FIRST_READ, Map.of(), SourceSize.Basis.MEASURED);
    }

    @Override
    public Flow flow(List<Integer> columns, List<Scan.KeyFilter> keyFilters, Tuning tuning) {
      Work work = (task, output) -> output.acceptAll(rows.select(columns), task.batchRows());
      return Flow.of(
          List.of(work), columns.stream().map(column -> fields().get(column).type()).toList());
    }
  }
}
