package shop;

import java.util.function.IntUnaryOperator;

public class Till {
    static class Receipt {
        String print(int cents) {
            return "total " + cents;
        }
    }

    public static void main(String[] words) {
        IntUnaryOperator price = cents -> Discount.apply(cents, words[0]);
        System.out.println(new Receipt().print(price.applyAsInt(1000)));
    }
}
