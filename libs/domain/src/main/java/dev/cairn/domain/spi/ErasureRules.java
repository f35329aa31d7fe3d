package dev.cairn.domain.spi;

import java.util.List;

/**
 * Tells erasures how to treat one capability's tables. Every column that could hold text must be named by a bean of
 * this type. If any such column is missing, no erasure is reported as verified.
 */
public interface ErasureRules {
    List<TableErasureRule> tables();
}
