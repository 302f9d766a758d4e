package dev.rafter.sdk.type;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.junit.Assert.assertEquals;

import java.util.Random;
import org.junit.Test;

public class BytesTest {
  @Test
  public void searchesAgreeWithString() {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      String whole = letters(random, random.nextInt(40));
      int start = random.nextInt(whole.length() + 1);
      int end = random.nextInt(start, whole.length() + 1);
      String text = whole.substring(start, end);
      String part = letters(random, random.nextInt(1, 4));
      int from = random.nextInt(text.length() + 1);
      assertEquals(
          text.indexOf(part, from),
          new Bytes(whole.getBytes(ISO_8859_1), start, end)
              .indexOf(Bytes.of(part.getBytes(ISO_8859_1)), from));
    }
  }

  private static String letters(Random random, int count) {
    return random
        .ints(count, 0, 5)
        .mapToObj(i -> "\0\1a\u0080\u00ff".substring(i, i + 1))
        .collect(joining());
  }
}
