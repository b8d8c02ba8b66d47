<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.mapjoin</groupId>
  <artifactId>mapjoin</artifactId>
  <version>1.0.0</version>
  <name>MapJoin</name>
  <description>Joins weather observations with a station list in a Hadoop map-side join.</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <app.directory>${project.build.directory}/mapjoin</app.directory>
    <hadoop.version>3.5.0</hadoop.version>
    <javafx.version>21.0.12</javafx.version>
    <ikonli.version>12.4.0</ikonli.version>
    <!-- The compiler stops at the first file with a warning; -Dwarnings=-g lists them all. -->
    <warnings>-Werror</warnings>
    <test.jvm.options>-Xmx1g -XX:+UseSerialGC -Duser.language=en -Duser.country=US -Dtestfx.robot=glass -Dtestfx.headless=true -Dglass.platform=Monocle -Dmonocle.platform=Headless -Dprism.order=sw -Dprism.disableRegionCaching=true</test.jvm.options>
    <errorprone.options>-Xplugin:ErrorProne -Xep:StringSplitter:OFF -Xep:MissingSummary:OFF -Xep:EnumOrdinal:OFF -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.mapjoin -XepOpt:NullAway:ExcludedFieldAnnotations=javafx.fxml.FXML -XepOpt:NullAway:CustomInitializerAnnotations=javafx.fxml.FXML</errorprone.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- hadoop-client alone pairs jackson-core and databind versions that do not work together. -->
      <dependency>
        <groupId>com.fasterxml.jackson</groupId><artifactId>jackson-bom</artifactId><version>2.21.4</version>
        <type>pom</type><scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId><artifactId>slf4j-bom</artifactId><version>2.0.17</version>
        <type>pom</type><scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId><artifactId>junit-bom</artifactId><version>5.14.4</version>
        <type>pom</type><scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><version>${hadoop.version}</version>
      <!-- Parts of Hadoop's servers that a client never loads. -->
      <exclusions>
        <exclusion><groupId>org.slf4j</groupId><artifactId>slf4j-reload4j</artifactId></exclusion>
        <exclusion><groupId>org.apache.curator</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.zookeeper</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>io.netty</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.jline</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.glassfish.jersey.core</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.glassfish.jersey.containers</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.glassfish.jersey.inject</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.glassfish.jersey.media</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.eclipse.jetty</groupId><artifactId>jetty-servlet</artifactId></exclusion>
        <exclusion><groupId>org.eclipse.jetty</groupId><artifactId>jetty-webapp</artifactId></exclusion>
        <exclusion><groupId>com.google.guava</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>net.jodah</groupId><artifactId>failsafe</artifactId></exclusion>
        <exclusion><groupId>org.bouncycastle</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-jdk14</artifactId><scope>runtime</scope></dependency>
    <dependency><groupId>dev.failsafe</groupId><artifactId>failsafe</artifactId><version>3.3.2</version></dependency>
    <dependency><groupId>org.tinspin</groupId><artifactId>tinspin-indexes</artifactId><version>2.1.3</version></dependency>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.0</version></dependency>
    <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId><version>4.7.7</version></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <dependency><groupId>org.apache.commons</groupId><artifactId>commons-compress</artifactId><version>1.28.0</version></dependency>
    <dependency><groupId>org.apache.commons</groupId><artifactId>commons-lang3</artifactId><version>3.18.0</version></dependency>
    <dependency><groupId>commons-io</groupId><artifactId>commons-io</artifactId><version>2.20.0</version></dependency>
    <dependency><groupId>de.siegmar</groupId><artifactId>fastcsv</artifactId><version>4.1.0</version></dependency>
    <dependency><groupId>org.dhatim</groupId><artifactId>fastexcel</artifactId><version>0.20.2</version></dependency>
    <dependency>
      <!-- This is the last version that runs on Java 8, which the tasks on a cluster may have. -->
      <groupId>org.apache.parquet</groupId><artifactId>parquet-hadoop</artifactId><version>1.16.0</version>
      <!-- Other codecs, their buffer pool, and annotations. -->
      <exclusions>
        <exclusion><groupId>org.xerial.snappy</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.github.luben</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>commons-pool</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>javax.annotation</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency><groupId>io.airlift</groupId><artifactId>aircompressor</artifactId><version>2.0.3</version></dependency>
    <dependency><groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId><version>1.5.6.0</version></dependency>

    <dependency><groupId>org.openjfx</groupId><artifactId>javafx-controls</artifactId><version>${javafx.version}</version></dependency>
    <dependency><groupId>org.openjfx</groupId><artifactId>javafx-fxml</artifactId><version>${javafx.version}</version></dependency>
    <dependency><groupId>org.controlsfx</groupId><artifactId>controlsfx</artifactId><version>11.2.2</version></dependency>
    <dependency><groupId>io.github.mkpaz</groupId><artifactId>atlantafx-base</artifactId><version>2.0.1</version></dependency>
    <dependency><groupId>org.kordamp.ikonli</groupId><artifactId>ikonli-javafx</artifactId><version>${ikonli.version}</version></dependency>
    <dependency><groupId>org.kordamp.ikonli</groupId><artifactId>ikonli-feather-pack</artifactId><version>${ikonli.version}</version></dependency>

    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope></dependency>
    <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><version>1.4.2</version><scope>test</scope></dependency>
    <dependency><groupId>org.testfx</groupId><artifactId>testfx-junit5</artifactId><version>4.0.18</version><scope>test</scope></dependency>
    <dependency><groupId>org.testfx</groupId><artifactId>openjfx-monocle</artifactId><version>17.0.10</version><scope>test</scope></dependency>
    <dependency><groupId>com.code-intelligence</groupId><artifactId>jazzer-junit</artifactId><version>0.30.0</version><scope>test</scope></dependency>
    <dependency><groupId>org.apache.poi</groupId><artifactId>poi-ooxml</artifactId><version>5.4.1</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version>
        <configuration>
          <annotationProcessorPaths>
            <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.42.0</version></path>
            <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.13.2</version></path>
          </annotationProcessorPaths>
          <compilerArgs>
            <arg>${warnings}</arg>
            <arg>-Xlint:-options</arg>
            <arg>-XDcompilePolicy=simple</arg>
            <arg>--should-stop=ifError=FLOW</arg>
            <!-- Concatenates strings without bootstrap methods, whose first calls would add to every command's start. -->
            <arg>-XDstringConcat=inline</arg>
            <arg>${errorprone.options}</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>engine</id><phase>process-resources</phase><goals><goal>compile</goal></goals>
            <configuration>
              <release>8</release>
              <compileSourceRoots><root>${project.basedir}/src/engine/java</root></compileSourceRoots>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- The benchmark compiles with the tests. It has no test class, so nothing of it runs here. -->
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/src/bench/java</root>
              </compileSourceRoots>
              <proc>none</proc>
              <annotationProcessorPaths combine.self="override"/>
              <compilerArgs combine.self="override"/>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version>
        <configuration>
          <!-- Hadoop's log would obscure the test results, so it is written to target/surefire-reports. -->
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <argLine>${test.jvm.options}</argLine>
          <environmentVariables><LC_ALL>C.UTF-8</LC_ALL></environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <!-- Tests named *IT run after packaging, against the runnable copy. -->
        <artifactId>maven-failsafe-plugin</artifactId><version>3.5.4</version>
        <configuration>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <argLine>${test.jvm.options} -Dmapjoin.app="${app.directory}"</argLine>
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
            <TEST_JAVA_HOME>${java.home}</TEST_JAVA_HOME>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <goals><goal>integration-test</goal><goal>verify</goal></goals>
            <configuration><excludedGroups>cluster,cluster-set-ups</excludedGroups></configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId><version>3.4.2</version>
        <executions>
          <execution>
            <id>default-jar</id>
            <configuration>
              <archive>
                <manifest>
                  <mainClass>io.mapjoin.Main</mainClass>
                  <addClasspath>true</addClasspath>
                  <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
                </manifest>
                <manifestEntries>
                  <!-- HostEnvironment sets a private field of InetAddress. -->
                  <Add-Opens>java.base/java.net</Add-Opens>
                  <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
          <execution>
            <!-- The job jar is a resource of the application, so it is available to every launcher. -->
            <id>job-jar</id><phase>process-classes</phase><goals><goal>jar</goal></goals>
            <configuration>
              <classifier>job</classifier>
              <includes><include>io/mapjoin/engine/**</include></includes>
              <outputDirectory>${project.build.outputDirectory}/io/mapjoin/backend/yarn</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>
        <executions>
          <execution>
            <id>libraries</id><phase>prepare-package</phase><goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${app.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId><version>3.2.0</version>
        <executions>
          <execution>
            <id>runnable-copy</id><phase>package</phase><goals><goal>run</goal></goals>
            <configuration>
              <target>
                <copy todir="${app.directory}"><fileset dir="src/dist"/></copy>
                <copy todir="${app.directory}/sample-data"><fileset dir="sample-data"/></copy>
                <copy file="${project.build.directory}/mapjoin.jar" todir="${app.directory}/lib"/>
                <chmod file="${app.directory}/bin/mapjoin" perm="755"/>
                <!-- One small join records the classes that a run and the GUI load; starting from that archive takes half the time. -->
                <java jar="${app.directory}/lib/mapjoin.jar" fork="true" failonerror="true" outputproperty="training.output">
                  <jvmarg value="@${app.directory}/lib/jvm.options"/>
                  <jvmarg value="-XX:ArchiveClassesAtExit=${app.directory}/lib/mapjoin.jsa"/>
                  <arg value="--load-window-classes"/>
                  <arg value="--overwrite"/>
                  <arg value="--export=${project.build.directory}/training-result.parquet"/>
                  <arg file="sample-data/made-up/weather.tsv"/>
                  <arg file="sample-data/made-up/stations.csv"/>
                  <arg file="${project.build.directory}/training-result"/>
                </java>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>hadoop-jar</id><phase>package</phase><goals><goal>run</goal></goals>
            <configuration>
              <target>
                <jar destfile="${project.build.directory}/mapjoin-hadoop.jar" compress="false">
                  <manifest><attribute name="Main-Class" value="io.mapjoin.cli.HadoopJarLauncher"/></manifest>
                  <fileset dir="${project.build.outputDirectory}" includes="io/mapjoin/cli/HadoopJarLauncher.class"/>
                  <fileset dir="${app.directory}" includes="lib/*.jar"/>
                </jar>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId><version>3.5.1</version>
        <configuration>
          <java>
            <includes><include>src/*/java/**/*.java</include></includes>
            <palantirJavaFormat><version>2.90.0</version><style>PALANTIR</style><formatJavadoc>true</formatJavadoc></palantirJavaFormat>
          </java>
        </configuration>
        <executions><execution><phase>verify</phase><goals><goal>check</goal></goals></execution></executions>
      </plugin>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId><version>3.6.0</version>
        <dependencies>
          <dependency><groupId>com.puppycrawl.tools</groupId><artifactId>checkstyle</artifactId><version>12.3.1</version></dependency>
        </dependencies>
        <configuration>
          <configLocation>.ci/checkstyle.xml</configLocation>
          <sourceDirectories><directory>src</directory></sourceDirectories>
          <includeResources>false</includeResources>
          <includeTestResources>false</includeTestResources>
          <consoleOutput>true</consoleOutput>
        </configuration>
        <executions><execution><phase>verify</phase><goals><goal>check</goal></goals></execution></executions>
      </plugin>
    </plugins>
    <finalName>mapjoin</finalName>
  </build>

  <profiles>
    <profile>
      <!-- Tests on real HDFS and YARN daemons, run in a private network namespace. -->
      <id>linux</id>
      <activation><os><name>linux</name></os></activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>cluster</id><phase>pre-integration-test</phase><goals><goal>run</goal></goals>
                <configuration>
                  <skip>${skipTests}</skip>
                  <target><exec executable="${project.basedir}/src/trial-cluster/bin/fetch" failonerror="true"><arg value="${hadoop.version}"/></exec></target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <id>cluster</id><goals><goal>integration-test</goal></goals>
                <configuration>
                  <groups>cluster</groups>
                  <jvm>${project.basedir}/src/trial-cluster/bin/java</jvm>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Further set-ups: Hadoop 3.3.6 on the Java 8 that JAVA8_HOME names, Kerberos, and faults. -->
      <id>clusters</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>cluster-set-ups</id><phase>pre-integration-test</phase><goals><goal>run</goal></goals>
                <configuration>
                  <skip>${skipTests}</skip>
                  <target><exec executable="${project.basedir}/src/trial-cluster/bin/fetch" failonerror="true"><arg value="3.3.6"/></exec></target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <id>cluster-set-ups</id><goals><goal>integration-test</goal></goals>
                <configuration>
                  <groups>cluster-set-ups</groups>
                  <jvm>${project.basedir}/src/trial-cluster/bin/java</jvm>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
