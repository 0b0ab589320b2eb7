package io.github.aztopo.arm.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.model.InputException;
import io.github.aztopo.value.LimitException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionTest {
  private static final String TEMPLATE =
      """
      "parameters": {
        "name": {"type": "string"}, "count": {"type": "int"}, "stamp": {"type": "string", "defaultValue": "[utcNow()]"},
        "password": {"type": "secureString", "defaultValue": "CANARY"},
        "settings": {"$ref": "#/definitions/settings", "defaultValue": {"port": 22, "keys": ["CANARY"]}},
        "optional": {"type": "string", "nullable": true}
      },
      "definitions": {"settings": {"type": "object", "properties": {"keys": {"type": "array", "items": {"type": "securestring"}}}}},
      "variables": {
        "self": "[variables('self')]", "escaped": "[[text]", "broken": {"bad": "[div(1, 0)]", "good": 1},
        "copy": [{"name": "ports", "count": 2, "input": "[copyIndex('ports', 80)]"}]
      },
      "functions": [{"namespace": "my", "members": {
        "twice": {"parameters": [{"name": "name"}], "output": {"value": "[mul(parameters('name'), 2)]"}},
        "sorting": {"output": {"value": "[sort(range(0, 64), lambda('a', my.sorting()))]"}},
        "forever": {"output": {"value": "[my.forever()]"}}
      }}],
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      CONCAT('it''s ', 1)                                             | "it's 1"
      string(true())                                                  | "True"
      format('{0:D3}-{1,3}{{}}', 7, 'a')                              | "007-  a{}"
      div(-7, 2)                                                      | -3
      createArray(contains('Ab', 'a'), startsWith('Ab', 'a'))         | [false,true]
      union(json('{"a":{"b":1},"c":[1]}'), json('{A:{d:2},c:[2]}'))   | {"A":{"b":1,"d":2},"c":[2]}
      items(createObject('b', 1, 'A', 2))[0].key                      | "A"
      cidrHost('10.0.1.0/24', 3)                                      | "10.0.1.4"
      uniqueString('')                                                | "aaaaaaaaaaaaa"
      uniqueString('é€😀')                                            | "unwujxhcqu3aq"
      uniqueString(resourceGroup().id)                                | "dojm7b5lc3trm"
      guid('a', 'b')                                                  | "2d796349-8c7e-55ec-9624-54ece82ed031"
      resourceId('s', 'g', 'A.B/c/d', 'x', 'y')                       | "/subscriptions/s/resourceGroups/g/providers/A.B/c/x/d/y"
      variables('PORTS')                                              | [80,81]
      variables('escaped')                                            | "[text]"
      variables('broken').good                                        | 1
      if(true(), 1, div(1, 0))                                        | 1
      tryGet(parameters('optional'), 'a', 'b')                        | null
      my.twice(4)                                                     | 8
      reduce(range(0, 2000), json('{n:0}'), lambda('a', 'i', createObject('n', add(lambdaVariables('a').n, 1)))).n | 2000
      concat('vm-', parameters('name'))                               | "vm-{name}"
      take(concat('vm-', parameters('name')), 2)                      | "vm"
      take(concat('vm-', parameters('name')), 5)                      | "vm-{take(name, 2)}"
      uniqueString(parameters('stamp'))                               | "{uniquestring(stamp)}"
      equals(parameters('name'), parameters('name'))                  | true
      equals(parameters('name'), 'web')                               | unknown
      length(parameters('name'))                                      | unknown
      split(parameters('name'), '/')                                  | unknown
      last(split(resourceId('A.B/c', parameters('name')), '/'))       | "{name}"
      createObject('a', 1)[parameters('name')]                        | unknown
      add(parameters('count'), 1)                                     | unknown
      and(equals(parameters('count'), 1), false())                    | false
      length(createArray(parameters('count')))                        | 1
      concat('a', listKeys('x', 'y').key)                             | unknown
      aFunctionOfNextYear()                                           | unknown
      base64(parameters('password'))                                  | "{base64(password)}"
      parameters('settings')                                          | {"port":22,"keys":["{settings.keys[0]}"]}
      """)
  void evaluates(String expression, String expected) {
    assertThat(Evaluate.expression(expression, TEMPLATE)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      parameters('nmae')          | no parameter "nmae". Did you mean name?
      variables('self')           | depends on its own value
      variables('broken').bad     | main.json:9: div() divides by zero
      variables('broken').god     | no property "god". Did you mean good?
      variables('ports')[2]       | Index 2 is outside an array of length 2
      concat('CANARY'             | needs ")" at character 17
      copyIndex()                 | stands in no loop
      add(1)                      | add() needs more arguments
      add('CANARY', 1)            | a string where an integer is needed
      resourceId('A.B/c/d', 'x')  | has 2 of the parts
      """)
  void refuses(String expression, String message) {
    assertThatThrownBy(() -> Evaluate.expression(expression, TEMPLATE))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("CANARY");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "my.forever()",
        "my.sorting()",
        "range(0, 2000000000)",
        "padLeft('', 2000000000)",
        "reduce(range(0, 99), 'a', lambda('s', concat(lambdaVariables('s'), lambdaVariables('s'))))",
        "reduce(range(0, 99), array(1), lambda('s', concat(lambdaVariables('s'), lambdaVariables('s'))))",
        "replace(padLeft('', 9999), ' ', padLeft('', 9999))"
      })
  void stopsAtALimit(String expression) {
    assertThatThrownBy(() -> Evaluate.expression(expression, TEMPLATE))
        .isInstanceOf(LimitException.class);
  }
}
