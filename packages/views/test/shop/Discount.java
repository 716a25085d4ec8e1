package shop;

class Discount {
    static int apply(int cents, String code) {
        return code.equals("STAFF-ONLY") ? cents / 2 : cents;
    }
}
