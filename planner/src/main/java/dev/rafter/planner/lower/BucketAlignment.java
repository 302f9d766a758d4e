package dev.rafter.planner.lower;

import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.Scan;
import dev.rafter.planner.rule.Estimates;
import dev.rafter.planner.rule.Optimization;
import dev.rafter.transforms.flow.Flow;
import dev.rafter.transforms.flow.HotKeys;
import dev.rafter.transforms.flow.KeyHash;
import dev.rafter.transforms.flow.Placement;
import dev.rafter.transforms.flow.Router;
import java.util.List;
import java.util.Optional;

/**
 * Two sides of a join, whose keys are their first columns, with equal keys in equal buckets.
 *
 * @param reason why this strategy was chosen, or "" for the default one
 */
record BucketAlignment(Flow probe, Flow build, int buckets, String strategy, String reason) {
  private static final String SHUFFLED = "bucketed CoGroupByKey join";

  /** With fewer buckets, no key can hold many times its share. */
  private static final int LEAST_BUCKETS_FOR_SKEW = 16;

  /** Shuffling into a table's buckets must not make them much larger than usual. */
  private static final int MOST_OVERFILL = 8;

  static BucketAlignment of(Lowering lowering, JoinSides sides, Flow probe, Flow build) {
    List<Integer> keys = Lowering.range(0, sides.nullSafe().size());
    Optional<Held> byProbe = held(lowering, probe, keys);
    Optional<Held> byBuild = held(lowering, build, keys);
    if (byProbe.isPresent() && byBuild.isPresent() && byProbe.get().fits(byBuild.get())) {
      int buckets = byProbe.get().commonBuckets(byBuild.get());
      return byProbe.get().isStored() && byBuild.get().isStored()
          ? new BucketAlignment(
              probe.byStoredBuckets(),
              build.byStoredBuckets(),
              buckets,
              "bucket map join with no shuffle",
              "both sides are bucketed on the key")
          : new BucketAlignment(
              probe, build, buckets, SHUFFLED, "both sides are shuffled on the key already");
    }
    if (byProbe.isPresent() && byProbe.get().canTake(lowering, sides.build())) {
      Held held = byProbe.get();
      return new BucketAlignment(
          probe.byStoredBuckets(),
          held.bring(lowering, build, sides.build()),
          held.bucketsWith(lowering, sides.build()),
          SHUFFLED,
          held.reason());
    }
    if (byBuild.isPresent() && byBuild.get().canTake(lowering, sides.probe())) {
      Held held = byBuild.get();
      return new BucketAlignment(
          held.bring(lowering, probe, sides.probe()),
          build.byStoredBuckets(),
          held.bucketsWith(lowering, sides.probe()),
          SHUFFLED,
          held.reason());
    }
    int buckets =
        lowering.tuning.buckets(
            lowering.shuffling(sides.probe().node()) + lowering.shuffling(sides.build().node()));
    return keys.isEmpty()
        ? crossed(sides, probe, build, buckets)
        : hashed(lowering, sides, probe, build, buckets);
  }

  private static BucketAlignment crossed(JoinSides sides, Flow probe, Flow build, int wanted) {
    int buckets = sides.type().tracksBuild() ? 1 : wanted;
    return new BucketAlignment(
        probe.shuffle(Router.byTask(), buckets, List.of(), "spread out"),
        build.shuffle(Router.everywhere(), buckets, List.of(), "copied to every bucket"),
        buckets,
        SHUFFLED,
        "");
  }

  private static BucketAlignment hashed(
      Lowering lowering, JoinSides sides, Flow probe, Flow build, int buckets) {
    List<Integer> keys = Lowering.range(0, sides.nullSafe().size());
    for (boolean spreadsProbe : List.of(true, false)) {
      JoinSides view = spreadsProbe ? sides : sides.swapped();
      boolean looks =
          Plans.isHinted(view.probe().node(), Scan.Hint.SKEWED)
              || (buckets >= LEAST_BUCKETS_FOR_SKEW && lowering.isOn(Optimization.SKEW));
      Optional<HotKeys> hot =
          looks && !view.type().tracksBuild()
              ? KeyTracing.sample(lowering, view.probe().node(), view.probe().keys())
                  .map(sample -> HotKeys.in(sample, buckets))
                  .filter(found -> found.count() > 0)
              : Optional.empty();
      if (hot.isPresent()) {
        return new BucketAlignment(
            probe.shuffle(
                hot.get().router(keys, spreadsProbe),
                buckets,
                List.of(),
                "by " + sides.probe().keyText()),
            build.shuffle(
                hot.get().router(keys, !spreadsProbe),
                buckets,
                List.of(),
                "by " + sides.build().keyText()),
            buckets,
            "skewed " + SHUFFLED,
            "a sample found "
                + hot.get().count()
                + " hot key(s), which are spread over the buckets");
      }
    }
    return new BucketAlignment(
        probe.shuffle(keys, KeyHash.Plain.INSTANCE, buckets, "by " + sides.probe().keyText()),
        build.shuffle(keys, KeyHash.Plain.INSTANCE, buckets, "by " + sides.build().keyText()),
        buckets,
        SHUFFLED,
        "");
  }

  private static Optional<Held> held(Lowering lowering, Flow flow, List<Integer> keys) {
    return lowering
        .usablePlacement(flow)
        .flatMap(
            placement ->
                placement
                    .within(keys)
                    .map(positions -> new Held(placement, positions, flow.tasks())));
  }

  /** A side that is in buckets already, by the join keys {@code keys}. */
  private record Held(Placement placement, List<Integer> keys, int tasks) {
    boolean isStored() {
      return placement.storedBuckets() > 0;
    }

    boolean fits(Held other) {
      int fewer = Math.min(placement.storedBuckets(), other.placement.storedBuckets());
      int more = Math.max(placement.storedBuckets(), other.placement.storedBuckets());
      return keys.equals(other.keys)
          && placement.hash().equals(other.placement.hash())
          && (more == 0 || (fewer > 0 && more % fewer == 0));
    }

    /** A shuffle that has not been built yet can still take any number of buckets. */
    int commonBuckets(Held other) {
      return isStored()
          ? Math.min(placement.storedBuckets(), other.placement.storedBuckets())
          : tasks + other.tasks;
    }

    boolean canTake(Lowering lowering, JoinSides.Side other) {
      return !isStored()
          || (Estimates.isMeasured(other.node())
              && lowering.bytesAtMost(other.node())
                  <= (double) lowering.tuning.bucketBytes()
                      * MOST_OVERFILL
                      * placement.storedBuckets());
    }

    int bucketsWith(Lowering lowering, JoinSides.Side other) {
      return isStored()
          ? placement.storedBuckets()
          : tasks + lowering.tuning.buckets(lowering.bytesAtMost(other.node()));
    }

    Flow bring(Lowering lowering, Flow flow, JoinSides.Side other) {
      lowering.shuffling(other.node());
      return flow.shuffle(
          keys, placement.hash(), bucketsWith(lowering, other), "by " + other.keyText());
    }

    String reason() {
      return isStored()
          ? "one side is bucketed on the key, so only the other is shuffled"
          : "one side is shuffled on the key already, and shares that shuffle";
    }
  }
}
