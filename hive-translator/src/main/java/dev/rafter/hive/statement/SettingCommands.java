package dev.rafter.hive.statement;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.rafter.hive.parse.StatementText;
import dev.rafter.planner.run.FixedSettings;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** SET and RESET. */
final class SettingCommands {
  private static final Pattern KEY = Pattern.compile("(?s)(?:(hivevar|hiveconf|system|env):)?(.*)");

  /** Hive resets only the settings that have a default, so a script's own keys stay. */
  private static final Pattern RESETTABLE =
      Pattern.compile("(hive|metastore|mapred|mapreduce|dfs|fs|io|rafter)\\.");

  private final Session session;
  private final Settings settings;
  private final Map<String, String> initial;

  SettingCommands(Session session) {
    this.session = session;
    this.settings = session.settings();
    this.initial = Map.copyOf(settings.all());
  }

  /** Checks a SET, and gives what runs it. */
  Runnable action(String assignment) {
    List<String> parts = Splitter.on('=').trimResults().limit(2).splitToList(assignment);
    if (parts.size() == 2) {
      FixedSettings.check(settingOf(parts.get(0)), parts.get(1));
    }
    return () -> set(parts);
  }

  private static String settingOf(String key) {
    return key.replaceFirst("^hiveconf:", "");
  }

  private void set(List<String> parts) {
    String key = parts.get(0);
    if (parts.size() == 1 && key.matches("(?is)TIME\\s+ZONE\\s.*")) {
      assign(
          "hive.local.time.zone",
          CharMatcher.anyOf("'\"").trimFrom(key.replaceFirst("(?i)TIME\\s+ZONE", "").trim()));
    } else if (parts.size() == 2) {
      assign(key, parts.get(1));
    } else if (key.isEmpty() || key.equals("-v")) {
      settings.all().forEach((name, value) -> session.print(name + "=" + value));
    } else {
      session.print(valueOf(key).map(value -> key + "=" + value).orElse(key + " is undefined"));
    }
  }

  private void assign(String key, String value) {
    if (key.startsWith("env:")) {
      throw new RafterException("the environment's variables cannot be set");
    }
    session.set(settingOf(key), value);
  }

  private Optional<String> valueOf(String key) {
    MatchResult parts = KEY.matcher(key).results().findFirst().orElseThrow();
    return parts.group(1) != null
        ? StatementText.valueOf(parts.group(1), parts.group(2), session)
        : settings.get(key).or(() -> settings.get("hivevar:" + key));
  }

  /** Goes back to the session's first values, of all settings or of those named. */
  void reset(List<String> keys) {
    for (String key : keys.isEmpty() ? List.copyOf(settings.all().keySet()) : keys) {
      if (RESETTABLE.matcher(key).lookingAt() && session.limits().maySet(key)) {
        settings.remove(key);
        if (!keys.contains("-d") && initial.containsKey(key)) {
          settings.set(key, initial.get(key));
        }
      }
    }
  }
}
