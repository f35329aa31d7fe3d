package dev.cairn.domain.spi;

import java.util.List;

/**
 * What an erasure does about one capability's tables. Every column that could hold words must be named by a bean of this
 * type: no erasure is verified while the database has one that is not.
 */
public interface ErasureRules {
    List<TableRule> tables();
}
