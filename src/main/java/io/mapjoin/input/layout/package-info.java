/** The known file layouts of weather agencies, and the classification of column names. */
package io.mapjoin.input.layout;
