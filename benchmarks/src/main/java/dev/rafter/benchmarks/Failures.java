package dev.rafter.benchmarks;

import java.io.IOException;

/** Lets a suite go on after one of its parts has failed. */
final class Failures {
  private int count;

  interface Part {
    void run() throws IOException;
  }

  void attempt(Part part) throws IOException {
    try {
      part.run();
    } catch (Failure e) {
      System.out.println("WRONG: " + e.getMessage());
      count++;
    }
  }

  void finish() {
    if (count > 0) {
      throw new Failure(count + " part(s) went wrong");
    }
  }
}
