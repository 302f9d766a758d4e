package dev.rafter.hive.bridge;

import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * The input's columns, and then a table function's, which have these names unless AS gives others.
 */
public record Generated(RelNode node, List<String> names) {}
