package dev.rafter.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.util.common.ReflectHelpers;
import org.jspecify.annotations.Nullable;

/**
 * The text of a script, and the name under which errors cite it.
 *
 * @param origins for text that was put together from other scripts, the place of each offset
 */
public record Script(String name, String text, @Nullable IntFunction<Place> origins) {
  private static final int MOST_BYTES = 16 << 20;
  private static final LoadingCache<String, int[]> LINE_STARTS =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(Script::lineStarts));

  public Script(String name, String text) {
    this(name, text, null);
  }

  public Script {
    text = CharMatcher.is('\uFEFF').trimLeadingFrom(text).replace("\r\n", "\n");
    // Where CR alone ends the lines, the first comment would swallow the script.
    text = text.indexOf('\n') < 0 ? text.replace('\r', '\n') : text;
  }

  public static Script inline(String text) {
    return new Script("<script>", text);
  }

  public static Script read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return decode(file.toString(), in);
    } catch (IOException e) {
      throw RafterException.cannot("read " + file, e);
    }
  }

  /** A script at any location that Beam's file systems know, such as {@code hdfs://host/a.pig}. */
  public static Script read(String location) {
    if (Locations.isLocal(location)) {
      return read(Path.of(Locations.normalize(location)));
    }
    try (InputStream in =
        Channels.newInputStream(FileSystems.open(FileSystems.matchNewResource(location, false)))) {
      return decode(location, in);
    } catch (IOException | IllegalArgumentException e) {
      throw RafterException.cannot("read " + location, e);
    }
  }

  /** A script on the class path, by its name from the root, such as {@code reports/daily.hql}. */
  public static Script resource(String name) {
    try (InputStream in = ReflectHelpers.findClassLoader().getResourceAsStream(name)) {
      if (in == null) {
        throw new RafterException("the class path has no resource " + name);
      }
      return decode(name, in);
    } catch (IOException e) {
      throw RafterException.cannot("read " + name, e);
    }
  }

  private static Script decode(String name, InputStream in) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(in.readNBytes(MOST_BYTES + 1));
    if (bytes.limit() > MOST_BYTES) {
      throw new RafterException(
          name + " is larger than the limit of " + (MOST_BYTES >> 20) + " MB for a script");
    }
    try {
      return new Script(name, UTF_8.newDecoder().decode(bytes).toString());
    } catch (CharacterCodingException e) {
      int line =
          CharMatcher.is('\n').countIn(new String(bytes.array(), 0, bytes.position(), UTF_8)) + 1;
      throw new RafterException(
          name + ":" + line + ": this is not UTF-8 text; save the file in that encoding", e);
    }
  }

  /** Lines and columns count from 1. */
  public Place at(int line, int column) {
    return new Place(this, line, column);
  }

  public Place atOffset(int offset) {
    if (origins != null) {
      return origins.apply(offset);
    }
    int[] starts = LINE_STARTS.getUnchecked(text);
    int found = Arrays.binarySearch(starts, offset);
    int line = found >= 0 ? found : -found - 2;
    return at(line + 1, offset - starts[line] + 1);
  }

  /** The offset at which a line starts, or the last line if there are fewer. */
  public int startOf(int line) {
    int[] starts = LINE_STARTS.getUnchecked(text);
    return starts[Math.min(line, starts.length) - 1];
  }

  private static int[] lineStarts(String text) {
    return IntStream.rangeClosed(0, text.length())
        .filter(offset -> offset == 0 || text.charAt(offset - 1) == '\n')
        .toArray();
  }
}
