package io.mapjoin.input.table;

import io.mapjoin.spec.column.ScaledUnit;

/** Two files that state different units for one column. */
public record UnitConflict(ScaledUnit firstUnit, String firstFileName, ScaledUnit secondUnit, String secondFileName) {}
