package dev.rafter.hive.function;

import dev.rafter.sdk.type.Bytes;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Keeps what a function makes of a pattern or path. Every row asks, so a hit writes nothing. */
final class CompiledTexts<T> {
  private static final int MOST = 1024;

  private final Map<Bytes, T> known = new ConcurrentHashMap<>();
  private final Function<Bytes, T> compiler;

  CompiledTexts(Function<Bytes, T> compiler) {
    this.compiler = compiler;
  }

  T get(Bytes text) {
    T compiled = known.get(text);
    if (compiled == null) {
      if (known.size() >= MOST) {
        known.clear();
      }
      compiled = compiler.apply(text);
      known.put(Bytes.of(text.copy()), compiled);
    }
    return compiled;
  }
}
