import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Returns its argument, after doing what the system property {@code trip} says. */
public final class Trip {
  private static final String MODE = System.getProperty("trip", "");
  private static final long FAULTY_ID = 110_000;

  private Trip() {}

  public static long pass(long id) throws IOException, InterruptedException {
    if (MODE.equals("wait") && id % 1000 == 0) {
      new File("waiting").createNewFile();
      while (!new File("go").exists()) {
        Thread.sleep(10);
      }
    }
    if (id == FAULTY_ID) {
      if (MODE.equals("always") || (MODE.equals("once") && new File("tripped").createNewFile())) {
        throw new IllegalStateException("tripped");
      }
      for (List<long[]> hoard = new ArrayList<>(); MODE.equals("memory"); ) {
        hoard.add(new long[1 << 20]);
      }
    }
    return id;
  }

  /** The same as a function of Hive's. */
  @SuppressWarnings("deprecation")
  public static final class ForHive extends org.apache.hadoop.hive.ql.exec.UDF {
    public long evaluate(long id) throws IOException, InterruptedException {
      return pass(id);
    }
  }
}
