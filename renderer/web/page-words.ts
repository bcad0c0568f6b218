// The page's own words. All but the English were translated by a language model.
import type { LookName } from "../../config/looks.ts";
import type { Settings } from "../../config/settings.ts";

const ENGLISH = {
  picture: "A meandering river",
  menu: "Settings",
  look: "Look",
  language: "Language",
  setup: "Set-up",
  hint: "Arrow keys move a cursor. Space bends the river.",
  night: "Night",
  survey: "Survey map",
  lidar: "Lidar",
  classic: "Classic",
  aerial: "Aerial",
  gallery: "Gallery",
  table: "Table",
  classroom: "Classroom",
  badSetting: "Part of this address was ignored.",
  badPostcard: "This postcard cannot be read. Try scanning its code again.",
  noWebGl: "This river needs a browser with WebGL2.",
  close: "Close",
  cutOff: "Cut off in river year {n}",
  definition: "An oxbow lake is a bend that the river left behind when it found a shorter way.",
  save: "Save the postcard",
  livingRiver: "See the living river",
} satisfies Record<string, string> & Record<LookName | Settings["show"]["setup"], string>;

export type PageWord = keyof typeof ENGLISH;

export const WORDS: Record<string, Record<PageWord, string>> = {
  en: ENGLISH,
  es: {
    picture: "Un río con meandros",
    menu: "Ajustes",
    look: "Aspecto",
    language: "Idioma",
    setup: "Montaje",
    hint: "Las flechas mueven un cursor. El espacio curva el río.",
    night: "Noche",
    survey: "Mapa",
    lidar: "Lidar",
    classic: "Clásico",
    aerial: "Aéreo",
    gallery: "Galería",
    table: "Mesa",
    classroom: "Aula",
    badSetting: "Se ha ignorado parte de esta dirección.",
    badPostcard: "No se puede leer esta postal. Vuelve a escanear su código.",
    noWebGl: "Este río necesita un navegador con WebGL2.",
    close: "Cerrar",
    cutOff: "Separado en el año {n} del río",
    definition: "Un meandro abandonado es una curva que el río dejó atrás al hallar un camino más corto.",
    save: "Guardar la postal",
    livingRiver: "Ver el río vivo",
  },
  fr: {
    picture: "Une rivière à méandres",
    menu: "Réglages",
    look: "Style",
    language: "Langue",
    setup: "Dispositif",
    hint: "Les flèches déplacent un curseur. Espace courbe la rivière.",
    night: "Nuit",
    survey: "Carte",
    lidar: "Lidar",
    classic: "Classique",
    aerial: "Vue aérienne",
    gallery: "Galerie",
    table: "Table",
    classroom: "Classe",
    badSetting: "Une partie de cette adresse a été ignorée.",
    badPostcard: "Cette carte postale est illisible. Scannez de nouveau son code.",
    noWebGl: "Cette rivière demande un navigateur avec WebGL2.",
    close: "Fermer",
    cutOff: "Recoupé en l’an {n} de la rivière",
    definition: "Un bras mort est un méandre que la rivière a délaissé pour un chemin plus court.",
    save: "Enregistrer la carte",
    livingRiver: "Voir la rivière vivante",
  },
  de: {
    picture: "Ein mäandernder Fluss",
    menu: "Einstellungen",
    look: "Ansicht",
    language: "Sprache",
    setup: "Aufbau",
    hint: "Pfeiltasten bewegen einen Zeiger. Die Leertaste biegt den Fluss.",
    night: "Nacht",
    survey: "Karte",
    lidar: "Lidar",
    classic: "Klassisch",
    aerial: "Luftbild",
    gallery: "Galerie",
    table: "Tisch",
    classroom: "Unterricht",
    badSetting: "Ein Teil dieser Adresse wurde ignoriert.",
    badPostcard: "Diese Postkarte ist nicht lesbar. Scanne ihren Code noch einmal.",
    noWebGl: "Dieser Fluss braucht einen Browser mit WebGL2.",
    close: "Schließen",
    cutOff: "Abgeschnürt im Flussjahr {n}",
    definition: "Ein Altarm ist eine Schleife, die der Fluss zurückließ, als er einen kürzeren Weg fand.",
    save: "Postkarte speichern",
    livingRiver: "Zum lebendigen Fluss",
  },
  ja: {
    picture: "蛇行する川",
    menu: "設定",
    look: "表示",
    language: "言語",
    setup: "展示形式",
    hint: "矢印キーでカーソルを動かし、スペースキーで川を曲げます。",
    night: "夜",
    survey: "測量図",
    lidar: "ライダー",
    classic: "クラシック",
    aerial: "航空写真",
    gallery: "ギャラリー",
    table: "テーブル",
    classroom: "教室",
    badSetting: "このアドレスの一部は無視されました。",
    badPostcard: "この絵はがきは読み取れません。もう一度コードを読み取ってください。",
    noWebGl: "この川を見るには、WebGL2対応のブラウザが必要です。",
    close: "閉じる",
    cutOff: "川の{n}年目に誕生",
    definition: "三日月湖は、川が近道を見つけたときに取り残された曲がりです。",
    save: "絵はがきを保存",
    livingRiver: "流れる川を見る",
  },
  ar: {
    picture: "نهر متعرّج",
    menu: "الإعدادات",
    look: "المظهر",
    language: "اللغة",
    setup: "نمط العرض",
    hint: "الأسهم تحرّك المؤشر، ومفتاح المسافة يثني النهر.",
    night: "ليل",
    survey: "خريطة",
    lidar: "ليدار",
    classic: "كلاسيكي",
    aerial: "صورة جوية",
    gallery: "معرض",
    table: "طاولة",
    classroom: "فصل دراسي",
    badSetting: "تم تجاهل جزء من هذا العنوان.",
    badPostcard: "تعذّرت قراءة هذه البطاقة. امسح رمزها مرة أخرى.",
    noWebGl: "يحتاج هذا النهر إلى متصفح يدعم WebGL2.",
    close: "إغلاق",
    cutOff: "انفصلت في السنة {n} من عمر النهر",
    definition: "البحيرة الهلالية منعطف تركه النهر حين وجد طريقًا أقصر.",
    save: "احفظ البطاقة",
    livingRiver: "شاهد النهر الحي",
  },
};

/** The nearest language that the page has words in. */
export function wordsLanguage(language: string): string {
  return Object.keys(WORDS).find((code) => code === language.split("-")[0]) ?? "en";
}

/** Sets `lang`, and the text of each element with `data-word` and the label of each with `data-label`. */
export function setPageLanguage(language: string): void {
  const lang = wordsLanguage(language);
  const words = WORDS[lang];
  document.documentElement.lang = language;
  // The picture is laid out from the left in every language, so `dir` is not set on the whole page.
  for (const panel of document.querySelectorAll<HTMLElement>(".page-words"))
    Object.assign(panel, { lang, dir: lang === "ar" ? "rtl" : "ltr" });
  for (const element of document.querySelectorAll<HTMLElement>("[data-word]"))
    element.textContent = words[element.dataset.word as PageWord];
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]"))
    element.ariaLabel = words[element.dataset.label as PageWord];
}
