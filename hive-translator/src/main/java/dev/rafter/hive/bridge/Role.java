package dev.rafter.hive.bridge;

/** Where in a query a function can stand. */
public enum Role {
  SCALAR,
  AGGREGATE,
  TABLE
}
